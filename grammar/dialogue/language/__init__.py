"""What can be said, for the parser and for the recognisers."""
