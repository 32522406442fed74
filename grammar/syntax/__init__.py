"""Phrase combinators, their graph and the parser. Nothing here knows a word of the game."""
