"""What we hold of the bomb and of the talk."""
