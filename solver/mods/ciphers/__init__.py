"""The ciphers whose answer is a six-letter word, and the classical ones that they are made of."""
