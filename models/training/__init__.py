"""Trains the recogniser. Needs the `train` extra; run it as `python -m models.training`."""
