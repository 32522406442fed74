"""Applies a line's clauses and commands to the notes, one after another."""

from collections.abc import Sequence
from dataclasses import replace

from grammar.api.casing import EDGEWORK, Casing
from grammar.api.module import OnStrike
from grammar.api.steps import Check, YesOrNo
from grammar.dialogue.fill.clauses import Clause, clauses_of
from grammar.dialogue.fill.share import routed, with_pending
from grammar.dialogue.fill.write import Setting
from grammar.dialogue.language.language import Language
from grammar.dialogue.notes import edgework, sheets
from grammar.dialogue.notes.outcomes import (
    Did,
)
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import Notes, Place, Restore, is_edgework
from grammar.dialogue.notes.work import Work, refreshed
from grammar.dialogue.update.bomb import after_strike, next_bomb, other_rules, restored
from grammar.dialogue.update.repairs import (
    checked,
    disputed,
    scratched,
    started_over,
    without_mended_refusals,
)
from grammar.syntax.phrases import Meaning
from grammar.words.marks import (
    RETRACTIONS,
    Bound,
    Command,
    Group,
    Item,
    Listing,
    Op,
    Open,
    OtherRules,
    Refusal,
    Request,
    Stage,
    Strike,
)

COMMAND_EVIDENCE = 2.4
_DANGLING = 2.0
_WIDTH = 2
_STEPS_FOR_A_CLAUSE = 20


def applied(language: Language, work: Work, meaning: Meaning, setting: Setting) -> Work | None:
    """None if the reading goes over the search's ceiling."""
    search = setting.search
    clauses = clauses_of(edgework.with_lamps(without_mended_refusals(meaning)), search.effort)
    works = [refreshed(work)]
    for at, clause in enumerate(clauses):
        line = _Line(language, clauses[:at], clauses[at + 1 :], setting)
        steps = _STEPS_FOR_A_CLAUSE + len(clauses) // 8 + len(works[0].notes.sheets)
        search.effort.spend(steps * len(works))
        after = [each for work in works for each in line.apply(work, clause)]
        if not after:
            return None
        for each in (*works, *after) if _runs_the_module(clause) else ():
            search.pay_for_a_run(each.notes)
        works = sorted(after, key=lambda each: each.cost)[:_WIDTH]
        works = [each for each in works if each.cost < works[0].cost + 2]
    return works[0]


def _runs_the_module(mark: object) -> bool:
    """Values are only written down. Most else depends on how far the module has come."""
    return mark in (Op.SCRATCH, Op.PAUSE) or not isinstance(mark, Clause | Op)


class _Line:
    """A clause's surroundings."""

    def __init__(
        self,
        language: Language,
        earlier: Sequence[object],
        later: Sequence[object],
        setting: Setting,
    ) -> None:
        self.language, self.earlier, self.later, self.setting = language, earlier, later, setting

    def apply(self, work: Work, mark: object) -> list[Work]:
        if isinstance(mark, Clause):
            if mark.values or mark.same:
                return routed(work, mark, self.setting)
            return [self._aimed(work, mark)]
        if isinstance(mark, Item | Listing | Bound):
            return [self._edgework(work, mark)]
        if isinstance(mark, Request | Group):
            among_values = any(isinstance(m, Clause) for m in (*self.earlier, *self.later))
            return [
                replace(work, requests=(*work.requests, mark)).weighed(
                    1.5 * among_values, COMMAND_EVIDENCE
                )
            ]
        if isinstance(mark, Command):
            return [self._command(work, mark).weighed(0, COMMAND_EVIDENCE)]
        return [self._operator(work, mark) if isinstance(mark, Op) else self._other(work, mark)]

    @property
    def _is_retracted(self) -> bool:
        return any(mark in RETRACTIONS for mark in self.earlier)

    def _aimed(self, work: Work, clause: Clause) -> Work:
        """A part is named, and its values may come after a pause."""
        if clause.disputed or clause.denied:
            return disputed(work, clause).weighed(1.0, COMMAND_EVIDENCE)
        several = any(isinstance(m, Clause) and not m.values for m in self.earlier)
        is_written = not clause.aim.parts and clause.aim.name in (p.slot.name for p in work.written)
        if (
            several
            or is_written
            or any(not isinstance(mark, Op) for mark in (*self.later, *work.requests))
        ):
            return work.weighed(_DANGLING)
        aim = with_pending(work.notes.aim, clause.aim)
        return work.noting(replace(work.notes, aim=aim)).weighed(_DANGLING - 0.8, 1.5)

    def _operator(self, work: Work, op: Op) -> Work:
        mends = (m.aim.name for m in self.later[:1] if isinstance(m, Clause) and m.values)
        if op is Op.SCRATCH and not any(mends):
            return scratched(work).weighed(0, COMMAND_EVIDENCE)
        if op in RETRACTIONS:
            return work.weighed(0, 0.8)
        if op is Op.TRAILING:
            return work.weighed(5.0)
        if op is Op.PAUSE:
            return refreshed(work)
        return replace(
            work, unsure=work.unsure or op is Op.DOUBT, says_back=work.says_back or op is Op.HEDGE
        )

    def _edgework(self, work: Work, mark: Item | Listing | Bound) -> Work:
        casing = work.notes.casing
        if isinstance(mark, Bound):
            return work.noting(replace(work.notes, casing=replace(casing, batteries=mark)), 3.0)
        place = Place(EDGEWORK[mark.slot])
        if casing.listing not in (None, place.slot):
            casing = edgework.closed(casing)
        if isinstance(mark, Listing):
            casing = edgework.with_listing(casing, mark)
        else:
            casing = self._item(work, casing, mark)
        written = work.written if place in work.written else (*work.written, place)
        return replace(
            work.noting(replace(work.notes, casing=casing, focus=place), 3.0), written=written
        )

    def _item(self, work: Work, casing: Casing, item: Item) -> Casing:
        slot = EDGEWORK[item.slot]
        others = [
            m
            for m in (*self.earlier, *self.later)
            if isinstance(m, Item | Listing) and m.slot == item.slot
        ]
        is_reply = isinstance(progress(work.notes).question, YesOrNo) and casing.listing is not slot
        alone = not others and casing.listing is not slot and work.due != Place(slot)
        mentioned = alone and (is_reply or (item.label == "parallel"))
        if (
            any(m in RETRACTIONS for m in self.earlier[-1:])
            and work.notes.focus == Place(slot)
            and item.count
        ):
            casing = replace(casing, items=casing.items[:-1])
        casing = edgework.with_item(casing, item, not mentioned, Op.MORE in self.earlier)
        # "And" comes before the last item of a list.
        is_last = not any(isinstance(m, Item) and m.slot == item.slot for m in self.later)
        ends = bool(others) and self.earlier[-1:] == [Op.AND]
        return (
            edgework.closed(casing)
            if is_last
            and (ends or (not item.label and slot.name == "batteries" and item.sort in ("AA", "D")))
            else casing
        )

    def _command(self, work: Work, command: Command) -> Work:
        notes = work.notes
        if command in (Command.END, Command.DONE, Command.SOLVED):
            return replace(
                work.noting(self._done(notes, command)),
                insists=command is Command.END or notes.casing.listing is not None,
            )
        if command in (Command.NEW_BOMB, Command.BOMB_OVER):
            return next_bomb(work, asks=command is Command.BOMB_OVER and not self.later)
        if command is Command.CANCEL:
            did = Did.CANCELLED if notes.sheet else Did.FOUND_NO_MODULE
            return work.noting(sheets.dropped(notes) if notes.sheet else notes).having(did)
        if command is Command.START_OVER:
            return started_over(work)
        return replace(work, requests=(*work.requests, command)).weighed(
            0, -1.0 * (command is Command.YES)
        )

    def _done(self, notes: Notes, command: Command) -> Notes:
        if notes.casing.listing and command is not Command.SOLVED:
            return replace(notes, casing=edgework.closed(notes.casing))
        slot = notes.focus.slot if notes.focus else None
        if command is Command.END and slot and notes.casing.items_of(slot):
            casing = edgework.with_listing(notes.casing, Listing(slot.name, whole=True))
            return replace(notes, casing=casing)
        notes = sheets.hushed(sheets.earlier_copy(notes) or notes)
        so_far, named = progress(notes), any(isinstance(mark, Open) for mark in self.earlier)
        is_over = (
            so_far.may_be_over
            or named
            or (command is Command.SOLVED and notes.module and notes.module.stages == 1)
        )
        if notes.sheet and is_over and command is not Command.END:
            return notes.with_sheet(replace(notes.sheet, closed=True))
        return notes

    def _other(self, work: Work, mark: object) -> Work:
        match mark:
            case Open(key, copy):
                return self._opened(work, key, copy)
            case Stage(index):
                return self._at_stage(work, index).weighed(0, 1.5)
            case OtherRules(key):
                return other_rules(work, self.language, key).weighed(0, COMMAND_EVIDENCE)
            case Strike() as strike:
                is_repeated = work.struck or self.setting.just_struck
                return after_strike(work, strike, is_repeated).weighed(0, 2 * COMMAND_EVIDENCE + 1)
            case Refusal() as refusal:
                return work.refusing(refusal, 1.0).weighed(0, 1.5)
            case Restore() as restore:
                return restored(work, restore)
            case (Check() as check, bool(is_right)):
                return checked(work, check, is_right).weighed(0, COMMAND_EVIDENCE)
        return work

    def _opened(self, work: Work, key: str, copy: str) -> Work:
        module = self.language.modules[key]
        named_before = any(isinstance(m, Open) and m.scope == key for m in self.earlier)
        stays = work.notes.module is module and (named_before or self._is_retracted or work.written)
        if stays and copy != "another":
            return work.weighed(2.0 * named_before, COMMAND_EVIDENCE * (not named_before))
        open_now = work.notes.module
        if open_now and open_now is not module and self.language.is_own_word(open_now.key, key):
            work = work.weighed(0.0 if progress(work.notes).may_be_over else 3.5)
        # Values that are left half read just before a name more likely belong to that module.
        left = (work.notes.entry(place) for place in work.written if not is_edgework(place.slot))
        work = work.weighed(2.5 * any(entry.is_mid_row for entry in left))
        after = refreshed(work.noting(sheets.opened(work.notes, module, copy), COMMAND_EVIDENCE))
        kept = tuple(place for place in work.written if place.slot.name in EDGEWORK)
        is_resumed = (
            open_now is not module and after.stage > 0 and module.on_strike is OnStrike.STARTS_OVER
        )
        if is_resumed and not self.later and not progress(after.notes).is_finished:
            after = after.having(Did.RETURNED)
        return replace(after, written=kept, insists=True)

    def _at_stage(self, work: Work, index: int | None) -> Work:
        if index is None or index >= work.stage:
            return work
        if any(mark in RETRACTIONS for mark in (*self.earlier, *self.later)):
            return replace(work, stage=index)
        if any(mark in (Command.DONE, Command.SOLVED) for mark in self.later[:1]):
            return work
        return refreshed(work.noting(sheets.back_at_stage(work.notes, index)))
