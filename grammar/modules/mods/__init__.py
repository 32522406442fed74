"""Modules from mods."""
