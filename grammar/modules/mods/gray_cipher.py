"""Gray Cipher."""

from grammar.api.fields import digits_field, letters_field
from grammar.modules.ciphers.colours import BLANK, TOP, colour_cipher, echoed
from solver.mods.ciphers.gray import CIPHER

PAGE_ONE = (echoed(TOP), echoed(digits_field(range(2), 6)), digits_field(range(1, 7), 2, 6))
PAGE_TWO = (letters_field(3), BLANK, BLANK)
MODULE = colour_cipher(__file__, CIPHER, (*PAGE_ONE, *PAGE_TWO))
