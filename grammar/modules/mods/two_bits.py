"""Two Bits."""

from grammar.api import *
from grammar.words.marks import Stage
from grammar.words.values import ORDINALS
from solver.mods.two_bits import PAIRS, QUERIES, first_code

RESULT = number_slot(
    "result",
    range(len(PAIRS)),
    keywords="result|response|reply",
    question="Its result?",
    unprompted=False,
)
_CAME = any_of("""came|comes back with|as?, gave|gives me?, got back, returned|returns,
    spat|spits out, it says|said|shows|showed, that|it was, next|last one|result is|was?""")
_NTH = (means(Stage(n), f"{ORDINALS[n]} one|result|response is|was?") for n in range(QUERIES))
_CODE = RESULT.values
_PHRASES = idiom(
    series(choice(_CAME, *_NTH), Mark(Name(RESULT.name)), _CODE), series(_CODE, "this time")
)


def _tell(verb: str, code: int, reason: str, lead: str = "") -> Tell:
    words = f"{verb} {spoken_run(PAIRS[code])}"
    return Tell(f"{verb} {PAIRS[code]}", words, lead, working=because(reason), supersedes=True)


def play(bomb: Bomb) -> Steps:
    ruling = yield from bomb.decide(first_code)
    yield _tell("query", ruling.result, ruling.reason)
    last = None
    for stage in bomb.stages(QUERIES):
        code = yield from bomb.one(RESULT)
        # One result in a hundred is like the one before. A player says one twice more often.
        again = Check(RESULT, 0, (code,), "That is the same as the last.")
        if code == last and bomb.is_unasked(again):
            yield again
        last, verb = code, "query" if stage + 1 < QUERIES else "submit"
        reason = f"that is the table's pair for {code}"
        yield _tell(verb, code, reason, f"{in_full(code).capitalize()}:")


def picture(scene: Scene) -> list[Panel]:
    verb, _, pair = "".join(scene.answers[-1:]).partition(" ")
    return [*scene.panels(RESULT), Panel.of("type", (Tile(each, mark=verb) for each in pair))]


MODULE = Module(
    **described(__file__),
    slots=(RESULT,),
    play=play,
    phrases=_PHRASES,
    stages=QUERIES,
    builds_up=True,
    picture=picture,
)
