"""Venting Gas."""

KEYS = {"vent gas": "yes", "detonate": "no"}
