"""Blue Cipher."""

from grammar.api.fields import digits_field
from grammar.modules.ciphers.colours import BLANK, KEYWORD, TOP, colour_cipher, echoed
from solver.mods.ciphers.blue import CIPHER

PAGE_ONE = (echoed(TOP), digits_field(range(1, 4), 6), digits_field(range(1, 10), 6))
PAGE_TWO = (KEYWORD, BLANK, BLANK)
MODULE = colour_cipher(__file__, CIPHER, (*PAGE_ONE, *PAGE_TWO))
