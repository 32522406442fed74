"""The question for the next screen that the answer needs."""

from dataclasses import replace

from grammar.api import Ask, spoken
from grammar.api.fields import written
from grammar.api.slots import FIELDS_ON_A_PAGE
from grammar.modules.ciphers.case import Case
from grammar.modules.ciphers.screens import Screen
from grammar.words.sounds import words_by_sound
from solver.dictionary import short_words, six_letter_words
from solver.mods.ciphers.checking import faults


def to_go_on(case: Case) -> Ask:
    lacking = case.lacking(case.shown)
    is_a_form = bool(lacking[0].slot.shape.fields)
    # Loaded while the player reads, so that the answer does not wait for them.
    for load in (short_words, words_by_sound) if is_a_form else (six_letter_words,):
        load()
    if not is_a_form:
        return replace(Ask(lacking[0].slot), preface=_warning(case))
    faulty = (_about_a_bad_one(case, screen) for screen in lacking)
    return next(filter(None, faulty), None) or _for_the_next(case, lacking)


def _warning(case: Case) -> str:
    """Of a fault in the screen that was read last."""
    screens = case.layout.screens
    begun = [at for at, screen in enumerate(screens) if written(case.held(screen))]
    for guard in faults(case.cipher, case.shown):
        screen = screens[guard.screens[0]]
        is_last = begun[-1] == max(guard.screens)
        part = "it" if screen.slot.shape.fields else "a row"
        if is_last and (screen.slot.shape.fields or len(begun) < len(screens)):
            return f"{guard.fault}: mend {part}, or go on and I'll find it."
    return ""


def _about_a_bad_one(case: Case, screen: Screen) -> Ask | None:
    values, name = written(case.held(screen)), screen.name.capitalize()
    is_in_hand = case.bomb.entry(screen.slot).last_field is screen.field
    if strays := screen.field.strays(values):
        preface = f"{name} can't have {spoken(strays[0])} there."
    elif values and not is_in_hand:
        preface = f"{name} is short: {screen.slot.say(values)}."
    else:
        return None
    return Ask(screen.slot, preface, screen.start, asking="Read it again?")


def _for_the_next(case: Case, lacking: list[Screen]) -> Ask:
    entry = case.bomb.entry(lacking[0].slot)
    later = [screen for screen in lacking if screen.start + screen.size > entry.draft.cursor]
    # A spare screen is asked for at once, while its page is showing.
    spare = [screen for screen in lacking if screen.field.is_optional]
    screen = (spare or later or lacking)[0]
    page, line = divmod(screen.start // screen.size, FIELDS_ON_A_PAGE)
    if values := written(case.held(screen)):
        words = f"{screen.name} so far: {screen.slot.say(values)}. And"
    elif not entry.values:
        words = f"{case.layout.name}: {screen.name}"
    elif line and screen.field.is_a_word and (said := _words_before(case, screen)):
        # So that the player can tell which was missed.
        words = f"{said}. And {screen.name}"
    else:
        words = screen.name if line or page != 1 else "page two"
    is_in_turn = bool(later) and entry.draft.gap is not None and not spare
    start = None if is_in_turn or not entry.values else screen.start
    return Ask(screen.slot, _warning(case), start, asking=f"{words[0].upper()}{words[1:]}?")


def _words_before(case: Case, screen: Screen) -> str:
    earlier = (s for s in case.layout.screens if s.field.is_a_word and s.start < screen.start)
    return ", ".join(filter(None, (screen.slot.say(written(case.held(s))) for s in earlier)))
