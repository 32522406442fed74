"""The ciphers whose answer is a six-letter word, and the classical ciphers that they are made of."""
