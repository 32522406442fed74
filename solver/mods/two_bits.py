"""Two Bits."""

from string import ascii_uppercase

from solver.edgework import Edgework
from solver.ruling import Ruling

QUERIES = 3
PAIRS = """
    KB DK GV TK PV KP BV VT PZ DT
    EE ZK KE CK ZP PP TP TG PD PT
    TZ EB EC CC CZ ZV CV GC BT GT
    BZ PK KZ KG VD CE VB KD GG DG
    PB VV GE KV DZ PE DB CD TD CB
    GB TV KK BG BP VP EP TT ED ZG
    DE DD EV TE ZD BB PC BD KC ZB
    EG BC TC ZE ZC GP ET VC TB VZ
    EZ EK DV CG VE DP BK PG GK GZ
    KT CT ZZ VG GD CP BE ZT VK DC
""".split()
"""By code."""


def first_code(edgework: Edgework) -> Ruling[int]:
    letter = edgework.first_letter
    code = ascii_uppercase.index(letter) + 1 if letter else 0
    code += edgework.last_digit * edgework.batteries
    reason = "the serial's first letter, plus its last digit times the batteries"
    if edgework.has_port("rca") and not edgework.has_port("rj"):
        code, reason = 2 * code, f"{reason}, doubled"
    return Ruling(code % len(PAIRS), f"{reason}, gives code {code % len(PAIRS)}")
