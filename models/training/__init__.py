"""Trains the phone head. Needs the `train` extra; run it as `python -m voice.train`."""
