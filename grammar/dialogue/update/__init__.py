"""Applies a reading to the notes. What comes of it is returned as facts, never as words."""
