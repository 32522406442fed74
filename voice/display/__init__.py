"""What the player and the stream see."""
