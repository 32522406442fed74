"""The words that all modules share, each with its role."""
