"""White Cipher."""

from grammar.api.fields import digits_field, letters_field
from grammar.modules.ciphers.colours import BLANK, TOP, colour_cipher
from solver.mods.ciphers.white import CIPHER

PAGE_ONE = (TOP, digits_field(range(9), 2, 8), BLANK)
PAGE_TWO = (letters_field(8), letters_field(8), BLANK)
MODULE = colour_cipher(__file__, CIPHER, (*PAGE_ONE, *PAGE_TWO))
