"""What is worth saying or showing, and all the words for it."""
