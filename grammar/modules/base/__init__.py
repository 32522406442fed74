"""The base game's modules."""
