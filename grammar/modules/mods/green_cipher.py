"""Green Cipher."""

from grammar.api.fields import digits_field, letters_field
from grammar.modules.ciphers.colours import BLANK, KEYWORD, TOP, colour_cipher, echoed
from solver.mods.ciphers.green import CIPHER

PAGE_ONE = (echoed(TOP), digits_field(range(8), 6), digits_field(range(10), 6))
PAGE_TWO = (letters_field(3), KEYWORD, BLANK)
MODULE = colour_cipher(__file__, CIPHER, (*PAGE_ONE, *PAGE_TWO))
