"""Violet Cipher."""

from grammar.api.fields import Field, read_digits, word_field
from grammar.modules.ciphers.colours import BLANK, KEYWORD, TOP, colour_cipher, echoed
from solver.mods.ciphers.violet import CIPHER

PAGE_ONE = (echoed(TOP), word_field(6), Field((range(1, 3), range(1, 7)), 2, read_digits))
PAGE_TWO = (KEYWORD, BLANK, BLANK)
MODULE = colour_cipher(__file__, CIPHER, (*PAGE_ONE, *PAGE_TWO))
