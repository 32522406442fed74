"""From audio to readings: the detector, the listener and the recognisers."""
