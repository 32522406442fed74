"""Indigo Cipher."""

from grammar.api import *
from grammar.api.fields import digits_field, letters_field, numbers_field
from grammar.modules.ciphers.colours import KEYWORD, TOP, colour_cipher, echoed
from grammar.modules.ciphers.wording import at_field
from solver.mods.ciphers.indigo import CIPHER

_BITS = echoed(digits_field(range(2), 6))
PAGE_ONE = (echoed(TOP), letters_field(4, 10), KEYWORD)
PAGE_TWO = (_BITS, _BITS, numbers_field(range(64), 3))
_SIGNS = any_of("""question mark?, something, what, blank, gate, unknown, mystery, whatever,
    equals|equal to?, makes, gives""")
PHRASES = choice(rare(means(Op.BREAK, _SIGNS), -1.0), series("equation|sum|formula", at_field(5)))
MODULE = colour_cipher(__file__, CIPHER, (*PAGE_ONE, *PAGE_TWO), phrases=PHRASES)
