"""Orange Cipher."""

from grammar.api.fields import digits_field, letters_field
from grammar.modules.ciphers.colours import KEYWORD, SPARE, TOP, colour_cipher
from solver.mods.ciphers.orange import CIPHER

PAGE_ONE = (TOP, SPARE, letters_field(4, 8))
PAGE_TWO = (letters_field(4, 8), KEYWORD, digits_field(range(10), 4))
MODULE = colour_cipher(__file__, CIPHER, (*PAGE_ONE, *PAGE_TWO))
