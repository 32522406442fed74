"""No word comes out, so the fault is found with the fewest words from the player."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from grammar.api import Ask, Check, Stuck, Tell
from grammar.api.fields import was_said, written
from grammar.api.steps import Question
from grammar.modules.ciphers.case import Case
from grammar.modules.ciphers.screens import Screen
from grammar.modules.ciphers.slips import changes, mended, rarity
from grammar.modules.ciphers.telling import answer
from solver.mods.ciphers.checking import Solution, faults, is_borne_out, solution, words
from solver.mods.ciphers.cipher import Guard, Shown
from solver.mods.ciphers.keywords import is_word

_FAR_READING, _BLIND_CHANGE = 11.0, 12.0
_MOST_GUESSES = 2

Step = Tell | Question


def find_fault(case: Case, shown: Shown) -> Iterator[Step]:
    """The questions still worth asking, best first, and then the answer that they bear out."""
    layout, bomb = case.layout, case.bomb
    yield from _doubt_evidence(case, shown)
    broken = faults(case.cipher, shown)
    faulty = sorted({guard.screens[0] for guard in broken})
    preface = next((f"{each.fault}." for each in broken if each not in disproofs(case, shown)), "")
    proven = [proof.of for proof in layout.proofs if bomb.entry(proof.slot).is_read]

    candidates = _candidates(case, shown)
    if len(candidates) == 1 and faulty[:1] and faulty[0] in proven:
        # The proof and the dictionary agree on it, each without the other.
        yield answer(case, candidates[0])
    has_every_proof = bool(proven) and len(proven) == len(layout.proofs)
    if (faulty or len(case.keys) > 1) if has_every_proof else _may_guess(case):
        for each in candidates:
            yield replace(next(layout.differences(each.shown, shown)), preface=preface)

    wanted = (proof for proof in layout.proofs if proof.of in faulty or not faulty)
    yield from (Ask(proof.slot, preface) for proof in wanted if proof.of not in proven)
    if broken:
        yield from _mend(case, shown, (disproofs(case, shown) or broken)[0])
    unproven = [s for n, s in enumerate(layout.screens) if n not in proven and s.is_needed(shown)]
    yield from _vouched(case, shown, _likeliest_first(case, shown, unproven, candidates))


def guesses_against(case: Case, shown: Shown, word: str) -> Sequence[Check]:
    """Where a keyword or a hidden word is no word, and one change gives another answer."""
    others = (
        each
        for each in _candidates(case, shown)
        if each.word != word and has_real_words(case, each)
    )
    return [next(case.layout.differences(each.shown, shown)) for each in others if _may_guess(case)]


def has_real_words(case: Case, found: Solution) -> bool:
    pairs = zip(case.layout.screens, found.shown, strict=False)
    keywords = (str(text) for screen, text in pairs if screen.field.is_a_word)
    return is_borne_out(case.cipher, found) and all(map(is_word, keywords))


def without_proofs(case: Case, shown: Shown) -> Shown:
    return (*shown[: len(case.layout.screens)], *[""] * len(case.proofs))


def disproofs(case: Case, shown: Shown) -> list[Guard]:
    last = len(case.layout.screens) - 1
    return [guard for guard in faults(case.cipher, shown) if max(guard.screens) > last]


def _may_guess(case: Case) -> bool:
    return sum(len(case.bomb.entry(slot).refused) for slot in case.layout.slots) < _MOST_GUESSES


def _doubt_evidence(case: Case, shown: Shown) -> Iterator[Step]:
    """If the screens give a word and only the rest objects, the rest was misheard."""
    layout, cipher = case.layout, case.cipher
    disproved = {guard.screens[0] for guard in disproofs(case, shown)}
    for found in words(cipher, without_proofs(case, shown), cipher.keys):
        suspects = [proof.slot for proof in layout.proofs if proof.of in disproved]
        suspects += case.objectors(found.key)
        held = (case.as_held(slot) for slot in suspects if case.bomb.entry(slot).is_read)
        yield from filter(case.bomb.is_unasked, held if is_borne_out(cipher, found) else ())


def _candidates(case: Case, shown: Shown) -> list[Solution]:
    """Distant readings and changes of one thing that give a word, likeliest first."""
    costs = dict.fromkeys(mended(case.layout, shown, case.keys), _BLIND_CHANGE)
    for cost, other in (reading for reading in case.readings if reading.shown != shown):
        costs |= dict.fromkeys(words(case.cipher, other, case.keys), min(cost, _FAR_READING))
    ranked = sorted(costs, key=lambda each: costs[each] + rarity(each.word))
    return [each for each in ranked if _is_open(case, each.shown, shown)]


def _is_open(case: Case, proposal: Shown, shown: Shown) -> bool:
    """Whether the player has yet to say anything against it."""
    pairs = zip(case.layout.screens, proposal, shown, strict=False)
    changed = [screen for screen, ours, theirs in pairs if ours != theirs and ours]
    is_unasked = all(map(case.bomb.is_unasked, case.layout.differences(proposal, shown)))
    return bool(changed) and is_unasked and not any(_is_confirmed(case, each) for each in changed)


def _mend(case: Case, shown: Shown, guard: Guard) -> Iterator[Question]:
    """A guard is broken, and no one change gives a word."""
    layout, preface = case.layout, f"{guard.fault}."
    own = [at for at in guard.screens if at < len(layout.screens)]
    passing = [each for each in changes(layout, shown, own) if not faults(case.cipher, each)]
    questions = [next(layout.differences(each, shown)) for each in passing if len(passing) <= 2]
    screens = (layout.screens[at] for at in own)
    questions += [s.whole(s.cells(shown[at]), preface) for s, at in zip(screens, own, strict=True)]
    questions += [case.as_held(proof.slot) for proof in layout.proofs if proof.of in own]
    yield from filter(case.bomb.is_unasked, questions)
    yield Stuck(f"{preface} Read {'one of them' if len(guard.screens) > 1 else 'it'} again.")


def _likeliest_first(
    case: Case, shown: Shown, screens: list[Screen], candidates: Sequence[Solution]
) -> list[Screen]:
    """To hold the slip: where a change gives a word, a word that was said, or a hidden word's."""
    every, hidden = case.layout.screens, case.cipher.hidden
    results = filter(None, (solution(case.cipher, shown, key) for key in case.keys))
    is_sound = any(is_borne_out(case.cipher, each) for each in results)

    def rank(screen: Screen) -> tuple[bool, ...]:
        at = every.index(screen)
        is_cleared = hidden is not None and (at in hidden.screens) == is_sound
        is_changed = any(each.shown[at] != shown[at] for each in candidates)
        return not is_changed, is_cleared, not was_said(written(case.held(screen)))

    return sorted(screens, key=rank)


def _is_confirmed(case: Case, screen: Screen) -> bool:
    return (screen.start, case.held(screen)) in case.bomb.entry(screen.slot).confirmed


def about_all_of(case: Case, screen: Screen) -> Question:
    held = case.held(screen)
    if was_said(held):
        return Ask(
            screen.slot, start=screen.start, asking=f"Spell {screen.slot.say(written(held))}?"
        )
    return screen.whole(held)


def _vouched(case: Case, shown: Shown, screens: list[Screen]) -> Iterator[Step]:
    """Nothing but the player can check what is left. The edgework is asked for late."""
    checks = [about_all_of(case, screen) for screen in screens if not _is_confirmed(case, screen)]
    yield from checks if len(screens) > 1 else ()
    every = list(filter(None, (solution(case.cipher, shown, key) for key in case.keys)))
    likely = [each for each in every if is_borne_out(case.cipher, each)] or every
    if len({each.word for each in likely}) > 1:
        yield case.question_between([each.key for each in likely])
    yield from checks
    if not likely:
        yield Stuck("Those screens give no letters. Check each of them against what I have.")
    yield answer(case, likely[0])
