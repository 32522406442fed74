"""Adjacent Letters."""

from string import ascii_uppercase

ROWS, COLUMNS = 3, 4
_BESIDE = """GJMOY IKLRT BHIJW IKOPQ ACGIJ CERVY ACFNS LRTUX DLOWZ BQTUW AFPXY GKPTZ EILQT
    PQRSV HJLUZ DMNOX CEOPV AEGSU ABEKQ GVXYZ FMVXZ DHMNW DFHMN BDFKW BCHSU JNRSY""".split()
_ABOVE_OR_BELOW = """HKPRW CDFYZ DEMTU CJTUW KSUWZ AGJPQ HOQYZ DKMPS EFNUV EHIOS DIORZ ABRVX BFPWX
    AFGHL IQSTX CFHKR BDIKN BNOXY GMVYZ CJLSU BILNY AEJQX GLQRT AJNOV EGMTW CLMPV""".split()
"""For each letter from A, the neighbours that have it pressed."""


def presses(grid: str) -> dict[str, str]:
    """The letters to press, in reading order, each with a neighbour that calls for it."""
    found: dict[str, str] = {}
    for at, letter in enumerate(grid):
        row, column = divmod(at, COLUMNS)
        entry = ascii_uppercase.index(letter)
        for other_at, other in enumerate(grid):
            apart = abs(other_at // COLUMNS - row), abs(other_at % COLUMNS - column)
            if other in {(0, 1): _BESIDE[entry], (1, 0): _ABOVE_OR_BELOW[entry]}.get(apart, ""):
                found.setdefault(letter, other)
    return found
