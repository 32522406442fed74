"""Red Cipher."""

from grammar.modules.ciphers.colours import BLANK, KEYWORD, SPARE, TOP, colour_cipher
from solver.mods.ciphers.red import CIPHER

PAGE_ONE = (TOP, SPARE, BLANK)
PAGE_TWO = (KEYWORD, KEYWORD, KEYWORD)
MODULE = colour_cipher(__file__, CIPHER, (*PAGE_ONE, *PAGE_TWO))
