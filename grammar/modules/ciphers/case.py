"""All that has been said of one cipher, as screens and keys to try."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice, product
from typing import Any, NamedTuple

from grammar.api import Ask, Bomb, Cells, Check, Slot, spoken
from grammar.api.casing import LAST_DIGIT, SERIAL
from grammar.api.fields import was_said, written
from grammar.api.steps import Question
from grammar.modules.ciphers.screens import Layout, Screen
from grammar.words.sounds import homophones
from solver.mods.ciphers.cipher import Key, Shown
from solver.mods.ciphers.cipher import Screen as Text
from solver.mods.ciphers.keywords import is_word

_MOST_READINGS = 150
_OTHER_SPELLING = 1.0


class Reading(NamedTuple):
    cost: float
    shown: Shown


class Case:
    def __init__(self, layout: Layout, bomb: Bomb) -> None:
        self.layout, self.cipher, self.bomb = layout, layout.cipher, bomb
        entries = (bomb.entry(proof.slot) for proof in layout.proofs)
        pairs = zip(layout.proofs, entries, strict=True)
        self.proofs = tuple(proof.text(e.values) if e.values else "" for proof, e in pairs)

    def held(self, screen: Screen) -> Cells:
        return screen.own(self.bomb.entry(screen.slot).cells)

    @cached_property
    def shown(self) -> Shown:
        """As we hold it, whole or not."""
        own = (screen.text(self.held(screen)) for screen in self.layout.screens)
        return (*own, *self.proofs)

    def lacking(self, shown: Shown) -> list[Screen]:
        pairs = zip(self.layout.screens, shown, strict=False)
        return [screen for screen, text in pairs if not text and screen.is_needed(shown)]

    @cached_property
    def readings(self) -> list[Reading]:
        """Runner-ups, and the other ways to part the values or spell a word, likeliest first."""
        slots, screens, found = self.layout.slots, self.layout.screens, dict[Shown, float]()
        for drafts in product(*map(self._drafts, slots)):
            cells = {slot: each for slot, (_, each) in zip(slots, drafts, strict=True)}
            for texts in product(*(_spellings(s, s.own(cells[s.slot])) for s in screens)):
                shown = (*(text for _, text in texts), *self.proofs)
                cost = sum(cost for cost, _ in (*drafts, *texts))
                if not self.lacking(shown) and (not cost or self._is_a_fair_rival(shown)):
                    found[shown] = min(cost, found.get(shown, cost))
        readings = (Reading(cost, shown) for shown, cost in found.items())
        return sorted(readings, key=lambda reading: reading.cost)[:_MOST_READINGS]

    def _is_a_fair_rival(self, shown: Shown) -> bool:
        """Its other words are real. While screens are lacking, it differs only in its words."""
        triples = zip(self.layout.screens, shown, self.shown, strict=False)
        changed = [(screen, text, held) for screen, text, held in triples if text != held]
        is_early = self.layout.slots[0].shape.fields and self.lacking(self.shown)
        is_parted_anew = any(
            held and s.is_needed(shown) and not s.field.is_a_word for s, _, held in changed
        )
        if is_early and is_parted_anew and not self.cipher.hidden:
            return False
        return all(is_word(str(text)) for screen, text, _ in changed if screen.field.is_a_word)

    def _drafts(self, slot: Slot) -> Iterator[tuple[float, Cells]]:
        entry = self.bomb.entry(slot)
        # A form may lack a field that is not needed.
        whole = (d for d in entry.drafts if slot.shape.fields or entry.is_whole(d))
        kept = (d for d in whole if d is entry.draft or not any(map(d.holds, entry.refused)))
        return ((draft.cost, draft.cells) for draft in islice(kept, _MOST_READINGS))

    @cached_property
    def keys(self) -> tuple[Key, ...]:
        """Those that the edgework, and whatever else we were told, still allow."""
        return tuple(product(*map(self._options, range(len(self.cipher.settings)))))

    def _options(self, number: int) -> Sequence[Any]:
        options, rule = self.cipher.settings[number]
        if rule:
            return self.bomb.known(rule) or options
        said = self.bomb.entry(self.layout.told[number]).values
        return [option for option in options if spoken(option) in said] or options

    def question_between(self, keys: Sequence[Key]) -> Question:
        """About the first setting in which they differ."""
        number = next(n for n, each in enumerate(zip(*keys, strict=True)) if len(set(each)) > 1)
        rule = self.cipher.settings[number].rule
        return next(self.bomb.decide(rule)) if rule else Ask(self.layout.told[number])

    def objectors(self, key: Key) -> Iterator[Slot]:
        """What we were told that rules this key out."""
        for number, (_, rule) in enumerate(self.cipher.settings):
            if key[number] not in self._options(number):
                slot = self.bomb.source_of(rule) if rule else self.layout.told[number]
                is_from_serial = slot is LAST_DIGIT and self.bomb.entry(SERIAL).is_read
                yield SERIAL if is_from_serial else slot

    def as_held(self, slot: Slot) -> Check:
        return Check(slot, 0, self.bomb.entry(slot).cells)


@lru_cache(maxsize=1024)
def _spellings(screen: Screen, cells: Cells) -> list[tuple[float, Text]]:
    own = written(cells)
    if not was_said(own):
        return [(0.0, screen.text(cells))]
    word = "".join(map(str, own))
    ways = (way for way in homophones(word) if screen.field.fits(len(way)))
    return [(_OTHER_SPELLING * (way != word), way.upper()) for way in ways]
