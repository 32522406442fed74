"""Fits the tables that the grammar ships with."""
