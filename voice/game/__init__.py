"""The loop that joins devices, the dialogue and its observers."""
