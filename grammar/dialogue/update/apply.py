"""Applies a line's clauses and commands to the notes, one after another."""

from collections.abc import Sequence
from dataclasses import replace

from grammar.api.casing import EDGEWORK
from grammar.api.module import Module
from grammar.api.steps import Check
from grammar.dialogue.fill.clauses import Clause, clauses_of
from grammar.dialogue.fill.records import begins_a_record
from grammar.dialogue.fill.share import routed, with_pending
from grammar.dialogue.fill.write import Setting
from grammar.dialogue.language.language import Language
from grammar.dialogue.notes import edgework, sheets
from grammar.dialogue.notes.outcomes import (
    Did,
    Logged,
)
from grammar.dialogue.notes.progress import progress
from grammar.dialogue.notes.state import NEW_BOMB, OTHER_MANUAL, Restore, is_edgework
from grammar.dialogue.notes.work import Work, refreshed
from grammar.dialogue.update import stages
from grammar.dialogue.update.around import Around
from grammar.dialogue.update.bomb import (
    after_strike,
    next_bomb,
    other_rules,
    restored,
    with_stranger,
)
from grammar.dialogue.update.items import with_edgework
from grammar.dialogue.update.repairs import (
    checked,
    disputed,
    scratched,
    started_over,
    without_mended_slips,
)
from grammar.dialogue.update.wording import resolved
from grammar.syntax.phrases import Meaning
from grammar.syntax.prices import price
from grammar.words.edgework.counts import Only
from grammar.words.marks import (
    RETRACTIONS,
    Bound,
    Command,
    Echo,
    Group,
    Item,
    Lamp,
    Listing,
    Manual,
    Name,
    Op,
    Open,
    OtherRules,
    Query,
    Refusal,
    Request,
    Settled,
    Stage,
    Stranger,
    Strike,
    Value,
    Which,
    opener_in,
)

_WIDTH = 2
_STEPS_FOR_A_CLAUSE = 20


def applied(language: Language, work: Work, meaning: Meaning, setting: Setting) -> Work | None:
    """None if the reading goes over the search's ceiling."""
    search, opener = setting.search, opener_in(meaning)
    module = language.modules[opener.scope] if opener else work.notes.module
    meaning = without_mended_slips(meaning, module.slots if module else ())
    if module and module.is_a_log:
        meaning = stages.count_last(stages.stage_first(meaning))
    is_of_a_label = any(isinstance(mark, Item | Listing | Name) for mark in meaning)
    is_stray = not is_of_a_label and any(isinstance(mark, Lamp) for mark in meaning)
    work = work.paying("a lamp of no label", is_stray and module is not None and module.is_rare)
    clauses = clauses_of(resolved(meaning, work.notes), search.effort)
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
        works = sorted(after, key=lambda each: round(each.cost, 6))[:_WIDTH]
        works = [each for each in works if each.cost < works[0].cost + 2]
    return works[0]


def _runs_the_module(mark: object) -> bool:
    """Values are only written down. Most else depends on how far the module has come."""
    return mark in (Op.SCRATCH, Op.PAUSE) or not isinstance(mark, Clause | Op)


class _Line:
    """Applies one clause or command."""

    def __init__(
        self,
        language: Language,
        earlier: Sequence[object],
        later: Sequence[object],
        setting: Setting,
    ) -> None:
        self.language, self.earlier, self.later, self.setting = language, earlier, later, setting
        self.around = Around(earlier, later)

    def apply(self, work: Work, mark: object) -> list[Work]:
        if isinstance(mark, Clause):
            if (
                len(mark.denied) > 1
                and not mark.values
                and work.notes.module
                and work.notes.module.form
            ):
                # In "not mike, november sierra" the denial runs straight into the new values.
                mark = replace(
                    mark, denied=mark.denied[:1], said=tuple(map(Value, mark.denied[1:]))
                )
            if mark.values or mark.same:
                return routed(work, mark, self.setting)
            return [self._aimed(work, mark)]
        if isinstance(mark, Item | Listing | Only | Bound):
            return [with_edgework(self.around, work, mark)]
        if isinstance(mark, Request | Group | Query | Echo):
            among_values = any(isinstance(m, Clause) for m in (*self.earlier, *self.later))
            work = replace(work, requests=(*work.requests, mark))
            return [work.paying("a request among values", among_values)]
        if isinstance(mark, Command):
            return [self._command(work, mark)]
        return [self._operator(work, mark) if isinstance(mark, Op) else self._other(work, mark)]

    def _aimed(self, work: Work, clause: Clause) -> Work:
        """A part is named, and its values may come after a pause."""
        if clause.disputed or clause.denied:
            return disputed(work, clause).paying("a part called wrong")
        several = any(isinstance(m, Clause) and not m.values for m in self.earlier)
        is_written = not clause.aim.parts and clause.aim.name in (p.slot.name for p in work.written)
        if (
            several
            or is_written
            or any(not isinstance(mark, Op) for mark in (*self.later, *work.requests))
        ):
            return work.paying("a keyword that leads nowhere")
        aim = with_pending(work.notes.aim, clause.aim)
        return work.noting(replace(work.notes, aim=aim)).paying(
            "a keyword whose values are to come"
        )

    def _operator(self, work: Work, op: Op) -> Work:
        # What follows may mend a named slot, or a part of the last record.
        later = (m for m in self.later[:1] if isinstance(m, Clause) and m.values)
        mends = (m.aim.name or not begins_a_record(m.said) for m in later)
        if op is Op.SCRATCH and not any(mends):
            return scratched(work)
        if op in RETRACTIONS:
            return work
        if op is Op.TRAILING:
            return work.paying("a keyword after no values")
        if op is Op.PAUSE:
            return refreshed(work)
        return replace(
            work, unsure=work.unsure or op is Op.DOUBT, says_back=work.says_back or op is Op.HEDGE
        )

    def _command(self, work: Work, command: Command) -> Work:
        notes = work.notes
        if command in (Command.END, Command.DONE, Command.SOLVED):
            return self._done(work, command)
        if command in (Command.NEW_BOMB, Command.BOMB_OVER):
            return next_bomb(work, asks=command is Command.BOMB_OVER and not self.later)
        if command is Command.CANCEL:
            did = Did.CANCELLED if notes.sheet else Did.FOUND_NO_MODULE
            return work.noting(sheets.dropped(notes) if notes.sheet else notes).having(did)
        if command is Command.START_OVER:
            return started_over(work)
        return replace(work, requests=(*work.requests, command))

    def _done(self, work: Work, command: Command) -> Work:
        notes, slot = work.notes, work.notes.focus.slot if work.notes.focus else None
        if notes.casing.listing and command is not Command.SOLVED:
            return replace(
                work, notes=replace(notes, casing=edgework.closed(notes.casing)), insists=True
            )
        if command is Command.END and slot and notes.casing.items_of(slot):
            casing = edgework.with_listing(notes.casing, Listing(slot.name, whole=True))
            return replace(work, notes=replace(notes, casing=casing), insists=True)
        notes = sheets.hushed(sheets.earlier_copy(notes) or notes)
        if command is not Command.END:
            notes = replace(notes, casing=notes.casing.later)
        if notes.is_in_a_log and not progress(notes).is_finished:
            # It is another module that was solved.
            return replace(work, notes=notes, insists=True)
        if command is Command.END or notes.sheet is None:
            notes = (
                notes if notes.stranger in (None, OTHER_MANUAL) else replace(notes, stranger=None)
            )
            return replace(work, notes=notes, insists=command is Command.END)
        so_far, named = progress(notes), any(isinstance(mark, Open) for mark in self.earlier)
        is_sure = named or (command is Command.SOLVED and notes.sheet.module.stages == 1)
        if is_sure or so_far.is_likely_over or notes.sheet.closed:
            return work.noting(notes.with_sheet(replace(notes.sheet, closed=True)))
        is_alone = not (self.later or work.written) and progress(work.notes).tells == so_far.tells
        return work.noting(notes).having(Did.CALLED_DONE_EARLY) if is_alone else work.noting(notes)

    def _other(self, work: Work, mark: object) -> Work:
        match mark:
            case Open(key, copy):
                return self._opened(work, key, copy)
            case Stage(index):
                return stages.at_stage(self.around, work, index)
            case OtherRules(key):
                return other_rules(work, self.language, key)
            case Strike() as strike:
                return work if work.struck and strike.total is None else after_strike(work, strike)
            case Stranger() | Manual():
                return with_stranger(work, mark)
            case Which():
                return work.having(mark)
            case Settled(about, is_so):
                did = Did.NEW_BOMB if about == NEW_BOMB else Did.SET_STRIKES
                work = replace(work.having(did) if is_so else work, insists=True)
                return work.having(Did.RETURNED) if is_so and stages.builds_up(work.notes) else work
            case Refusal() as refusal:
                return work.refusing(refusal, price("a value that cannot be"))
            case Restore() as restore:
                return restored(work, restore)
            case (Check() as check, bool(is_right)):
                return checked(work, check, is_right)
        return work

    def _opened(self, work: Work, key: str, copy: str | int) -> Work:
        module, open_now = self.language.modules[key], work.notes.module
        named_before = any(isinstance(m, Open) and m.scope == key for m in self.earlier)
        stays = open_now is module and (named_before or self.around.is_retracted or work.written)
        if stays and copy in ("", "earlier"):
            return work.paying("a module named twice", named_before)
        if self._is_a_word_of_the_open_one(work, module, copy):
            is_busy = not progress(work.notes).may_be_over and not isinstance(copy, int)
            work = work.paying("a module's own word taken for a name", is_busy)
        is_blank = work.notes.sheet and work.notes.sheet.is_blank
        is_unlogged = work.notes.is_in_a_log and not work.written
        is_idle = (is_blank or is_unlogged) and opener_in(tuple(self.earlier))
        work = work.paying(
            "a module opened and left in one breath", bool(is_idle) and not self.around.is_retracted
        )
        # Values that are left half read just before a name more likely belong to that module.
        left = (work.notes.entry(place) for place in work.written if not is_edgework(place.slot))
        work = work.paying("a row left half read before a name", any(e.is_mid_row for e in left))
        for place in work.written if work.notes.is_in_a_log else ():
            work = (
                work.having(Logged(place.stage, work.notes.entry(place)))
                if place.slot.echo
                else work
            )
        after = refreshed(work.noting(sheets.opened(work.notes, module, copy)))
        kept = tuple(place for place in work.written if place.slot.name in EDGEWORK)
        is_back = after.notes.stack != work.notes.stack and after.stage > 0 and not self.later
        if is_back and stages.builds_up(after.notes) and not progress(after.notes).is_finished:
            after = after.having(Did.RETURNED)
        after = stages.ready_to_log(self.around, after, module.is_a_log)
        return replace(after, written=kept, insists=True)

    def _is_a_word_of_the_open_one(self, work: Work, named: Module, copy: str | int) -> bool:
        """A module that is under way may have another's name among its words, or its own."""
        sheet = work.notes.sheet
        if sheet is None or (copy and sheet.module.twin_of == named.key):
            return False
        if sheet.module is not named:
            return self.language.is_own_word(sheet.module.key, named.key)
        is_a_value = any(named.title.lower() in slot.choices for slot in named.slots)
        return is_a_value and not (copy or sheet.is_blank)
