"""Green Cipher."""

from grammar.api.fields import digits_field, letters_field
from grammar.modules.ciphers.colours import BLANK, ECHOED_TOP, KEYWORD, colour_cipher
from solver.mods.ciphers.green import CIPHER

PAGE_ONE = (ECHOED_TOP, digits_field(range(8), 6), digits_field(range(10), 6))
PAGE_TWO = (letters_field(3), KEYWORD, BLANK)
MODULE = colour_cipher(__file__, CIPHER, (*PAGE_ONE, *PAGE_TWO))
