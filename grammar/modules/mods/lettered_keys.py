"""Lettered Keys."""

from grammar.api import *
from solver.mods.lettered_keys import KEYS, key

NUMBER = number_slot("number", range(100), keywords="number|display|screen")
_KEY = muted(letters(KEYS))
_LABELS = choice(series(_KEY, _KEY, _KEY, "and?", _KEY), series(_KEY, "to|through", _KEY))
_TALK = any_of("four lettered|letter? keys|buttons|letters, two digit number")
_MISREAD = means(Op.MISTAKE, any_of("read|reading|had|got it|that backwards, other way around?"))


def play(bomb: Bomb) -> Steps:
    number = yield from bomb.one(NUMBER)
    ruling = yield from bomb.decide(key, number)
    words, lead = f"press {spoken(ruling.result)}", f"{in_full(number).capitalize()}:"
    yield Tell(ruling.result, words, lead, working=because(ruling.reason))


def picture(scene: Scene) -> list[Panel]:
    keys = (Tile(label, mark="press" * (label in scene.answers)) for label in KEYS)
    return [*scene.panels(NUMBER), Panel.of("keys, by label", keys)]


MODULE = Module(
    **described(__file__),
    slots=(NUMBER,),
    play=play,
    phrases=idiom(_LABELS, _TALK, _MISREAD),
    picture=picture,
)
