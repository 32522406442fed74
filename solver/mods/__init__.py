"""Modules that players have added to the game."""
