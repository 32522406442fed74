"""Puts a run of values into the cells that it is meant for."""
