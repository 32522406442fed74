"""How each word of the grammar sounds, in ARPAbet, commonest way first. A 1 marks the stress."""

_TABLE = """
zero Z IY1 R OW, Z IH1 R OW | oh OW1 | one W AH1 N, W AA1 N | two T UW1 | three TH R IY1
four F AO1 R, F AO1 | five F AY1 V | six S IH1 K S | seven S EH1 V AH N | eight EY1 T
nine N AY1 N | ten T EH1 N | eleven IH L EH1 V AH N, IY L EH1 V AH N | twelve T W EH1 L V
thirteen TH ER T IY1 N | fourteen F AO R T IY1 N, F AO T IY1 N | fifteen F IH F T IY1 N
sixteen S IH K S T IY1 N | seventeen S EH V AH N T IY1 N | eighteen EY T IY1 N
nineteen N AY N T IY1 N | twenty T W EH1 N T IY, T W EH1 N IY
thirty TH ER1 T IY, TH ER1 D IY | forty F AO1 R T IY, F AO1 T IY | fifty F IH1 F T IY
sixty S IH1 K S T IY | seventy S EH1 V AH N T IY, S EH1 V AH N IY | eighty EY1 T IY
ninety N AY1 N T IY | hundred HH AH1 N D R AH D, HH AH1 N ER D
thousand TH AW1 Z AH N D, TH AW1 Z AH N | minus M AY1 N AH S | negative N EH1 G AH T IH V
tree T R IY1 | fower F OW1 ER, F AW1 ER | fife F AY1 F | niner N AY1 N ER, N AY1 N AH
star S T AA1 R, S T AA1 | asterisk AE1 S T ER IH S K, AE1 S T R IH K S | none N AH1 N

alpha AE1 L F AH | bravo B R AA1 V OW | charlie CH AA1 R L IY, CH AA1 L IY, SH AA1 R L IY
delta D EH1 L T AH | echo EH1 K OW | foxtrot F AA1 K S T R AA T | golf G AA1 L F, G AO1 L F
hotel HH OW T EH1 L | india IH1 N D IY AH | juliet JH UW1 L IY EH T, JH UW1 L IY AH T
kilo K IY1 L OW, K IH1 L OW | lima L IY1 M AH, L AY1 M AH | mike M AY1 K
november N OW V EH1 M B ER, N OW V EH1 M B AH | oscar AA1 S K ER, AO1 S K AH
papa P AA1 P AH, P AH P AA1, P AE1 P AH | quebec K W AH B EH1 K, K AH B EH1 K, K EY B EH1 K
romeo R OW1 M IY OW | sierra S IY EH1 R AH | tango T AE1 NG G OW
uniform Y UW1 N AH F AO R M, Y UW1 N IH F AO M | victor V IH1 K T ER, V IH1 K T AH
whiskey W IH1 S K IY | xray EH1 K S R EY | yankee Y AE1 NG K IY | zulu Z UW1 L UW
indigo IH1 N D IH G OW | nancy N AE1 N S IY | south S AW1 TH | umbrella AH M B R EH1 L AH

serial S IH1 R IY AH L | number N AH1 M B ER, N AH1 M B AH
battery B AE1 T ER IY, B AE1 T R IY | batteries B AE1 T ER IY Z, B AE1 T R IY Z
holder HH OW1 L D ER | holders HH OW1 L D ER Z | indicator IH1 N D AH K EY T ER
indicators IH1 N D AH K EY T ER Z | port P AO1 R T, P AO1 T | ports P AO1 R T S, P AO1 T S
lit L IH1 T | unlit AH N L IH1 T | bob B AA1 B | car K AA1 R, K AA1 | clear K L IH1 R, K L IH1 AH
freak F R IY1 K | frequency F R IY1 K W AH N S IY
ind IH1 N D, AY EH N D IY1 | sig S IH1 G | sound S AW1 N D
send S EH1 N D | turn T ER1 N | null N AH1 L | a EY1 | d D IY1 | s EH1 S | plate P L EY1 T
empty EH1 M P T IY, EH1 M T IY | parallel P EH1 R AH L EH L, P AE1 R AH L EH L
dvi D IY V IY AY1 | ps P IY EH1 S | rj AA R JH EY1 | rca AA R S IY EY1 | stereo S T EH1 R IY OW
ac EY S IY1 | usb Y UW EH S B IY1 | vga V IY JH IY EY1 | hdmi EY CH D IY EH M AY1
pcmcia P IY S IY EH1 M S IY AY EY1 | component K AH M P OW1 N AH N T
composite K AH M P AA1 Z AH T, K AA1 M P AH Z IH T | video V IH1 D IY OW

not N AA1 T | karnaugh K AA1 R N OW, K AA1 R N AO, K AA1 N OW, K AA1 R N AW | map M AE1 P
yellow Y EH1 L OW | cipher S AY1 F ER, S AY1 F AH | by B AY | row R OW1 | page P EY1 JH
letter L EH1 T ER, L EH1 T AH | letters L EH1 T ER Z | white W AY1 T | middle M IH1 D AH L
bottom B AA1 T AH M | screen S K R IY1 N | from F R AH M

and AH N D, AE N D, AH N | are AA R, ER | at AE T | in IH N, AH N | is IH Z
it IH T | with W IH DH | that DH AE1 T | that's DH AE1 T S | all AO1 L
yes Y EH1 S | yeah Y AE1, Y EH1 | yep Y EH1 P
correct K ER EH1 K T | no N OW1 | nope N OW1 P | wrong R AO1 NG | done D AH1 N
new N UW1, N Y UW1 | bomb B AA1 M | start S T AA1 R T, S T AA1 T | stop S T AA1 P
listening L IH1 S AH N IH NG, L IH1 S N IH NG | repeat R IH P IY1 T, R IY P IY1 T | say S EY1
again AH G EH1 N, AH G EY1 N | undo AH N D UW1 | read R IY1 D | back B AE1 K
status S T AE1 T AH S, S T EY1 T AH S | cancel K AE1 N S AH L | strike S T R AY1 K
explain IH K S P L EY1 N | help HH EH1 L P | slower S L OW1 ER | spell S P EH1 L
faster F AE1 S T ER, F AA1 S T AH | step S T EH1 P | once W AH1 N S | next N EH1 K S T
group G R UW1 P | other AH1 DH ER, AH1 DH AH | ending EH1 N D IH NG
first F ER1 S T | second S EH1 K AH N D, S EH1 K AH N | third TH ER1 D
fourth F AO1 R TH, F AO1 TH | fifth F IH1 F TH, F IH1 TH | sixth S IH1 K S TH
sorry S AA1 R IY, S AO1 R IY | wait W EY1 T | oops UW1 P S, W UH1 P S
actually AE1 K CH UW AH L IY, AE1 K CH L IY, AE1 K SH AH L IY
"""
_HESITATIONS = "uh AH | um AH M | er ER | okay OW K EY | alright AO L R AY T, AO R AY T | so S OW"
_SMALL_WORDS = """
and AE N D, AE N, AH N D | then DH EH N | the DH AH | it's IH T S | please P L IY Z
i-have AY HH AE V | we-have W IY HH AE V | i've-got AY V G AA T, AY G AA T
we've-got W IY V G AA T, W IY G AA T | there's DH EH R Z, DH EH Z
there-are DH EH R AA R, DH EH R ER, DH EH R AH
"""
_SLIPS = "sorry S T AA R IY"

Pronunciation = tuple[str, ...]


def _read(table: str) -> dict[str, tuple[Pronunciation, ...]]:
    entries = (entry.split(maxsplit=1) for entry in table.strip().replace("\n", "|").split("|"))
    return {
        word: tuple(tuple(way.split()) for way in ways.split(","))
        for word, ways in filter(None, entries)
    }


PRONUNCIATIONS = _read(_TABLE)
SLIPS = _read(_SLIPS)
"""Not how a word is said, but how the phone head hears it, having been taught so many stars."""
HESITATION, SMALL_WORD = "(um)", "(and)"
FILLER_SOUNDS = {
    kind: tuple(way for ways in _read(table).values() for way in ways)
    for kind, table in ((HESITATION, _HESITATIONS), (SMALL_WORD, _SMALL_WORDS))
}
"""What players say around their values, and mean nothing by."""
