"""One dialogue for every cipher whose answer is a six-letter word."""
