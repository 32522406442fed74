"""What is read from and kept on disk."""
