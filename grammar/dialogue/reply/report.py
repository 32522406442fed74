"""What the assistant says after a change: the difference from what it has told already."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from grammar.api.casing import COUNTS, HOLDERS
from grammar.api.doubts import checks
from grammar.api.entries import Entry
from grammar.api.slots import filled
from grammar.api.steps import Ask, Tell, Wait
from grammar.dialogue.language.language import Language
from grammar.dialogue.notes import sheets
from grammar.dialogue.notes.progress import Progress, progress
from grammar.dialogue.notes.score import filed, in_play
from grammar.dialogue.notes.state import Notes, Offer, Place, ReadingOn, Sheet, State, is_edgework
from grammar.dialogue.notes.work import Work
from grammar.dialogue.reply.held import item_words
from grammar.dialogue.reply.outcomes import question_after, remarks_on
from grammar.dialogue.reply.overtaken import overtaken
from grammar.dialogue.reply.prompts import called, describe, logged, offer_for, prompt, sentence
from grammar.dialogue.update.stages import calls_the_end
from grammar.events import Event, Line, Say, Solved, Tone

Reply = tuple[State, list[Event]]
Words = Line | str


def say(state: State, lines: Sequence[Words]) -> Reply:
    spoken = tuple(Line(line) if isinstance(line, str) else line for line in lines if line)
    if spoken and state.unnamed:
        spoken, state = (*_naming(state, spoken), *spoken), replace(state, unnamed=0)
    return replace(state.prompted, last=spoken), [Say(spoken, state.pace)] if spoken else []


def _naming(state: State, lines: Sequence[Line]) -> Iterator[Line]:
    """So that the player can tell that we have the right module."""
    sheet = state.notes.sheet
    if sheet and sheet.number == state.unnamed:
        title = called(state.notes, sheet)
        if title.lower() not in " ".join(line.text for line in lines).lower():
            yield Line(sentence(title, ":"), brisk=True)


def offering(state: State, offer: Offer, lines: Sequence[Words] = ()) -> Reply:
    return say(replace(state, expecting=offer), [*lines, offer.question])


def ask(state: State, lines: Sequence[Words] = ()) -> Reply:
    """These lines, and then the open question."""
    expecting = offer_for(state.notes) or state.correction
    return say(replace(state, expecting=expecting), [*lines, *prompt(state.notes)])


def report(language: Language, before: Notes, state: State, work: Work) -> Reply:
    """Tell the player what the change from `before` calls for."""
    state, answers, told = _news(before, state)
    state, withdrawals = overtaken(before, state)
    ours = " ".join(line.text for line in told).lower()
    taken = [
        line
        for line in _taken(before, state, work, bool(told))
        if line.text[:-1].lower() not in ours or (_is_echoed(work) and line.text != ".")
    ]
    lines: list[Words] = [
        "Wait." * _is_withdrawn(before, state, work),
        *(words for outcome in work.outcomes for words in remarks_on(outcome, state.notes)),
        *(taken[-1:] if told and _is_brief(state, work) else taken),
        *withdrawals,
        *told,
    ]
    if not told and _is_asked_anew(state, work):
        lines += answer_lines(state, progress(state.notes).latest)
    elif not told and _is_same_answer(before, state, work):
        lines.append("Same answer.")
    lines = list(filter(None, lines))
    offers = (
        question_after(outcome, state.notes, language.modules)
        for outcome in reversed(work.outcomes)
    )
    if offer := next(filter(None, offers), None):
        state, events = offering(state, offer, lines)
    elif not (told and told[-1].text.endswith("?")) and _is_time_to_ask(
        before, state, work, bool(told)
    ):
        state, events = ask(state, lines)
    else:
        state, events = say(state, lines) if lines else (state, _tick(state.notes))
        if not (told and not isinstance(progress(state.notes).question, Wait)):
            expecting = state.correction and replace(state.correction, was_prompted=False)
            state = replace(state, expecting=expecting or state.offer or ReadingOn())
    return state, [*answers, *events]


def _is_brief(state: State, work: Work) -> bool:
    """Whether only the last row is said back before an answer."""
    is_rare = state.notes.module is not None and state.notes.module.is_rare
    return not (state.manner == "guided" or is_rare or _has_edgework(work))


def _is_withdrawn(before: Notes, state: State, work: Work) -> bool:
    """Whether new values leave an answer that was given without its ground."""
    is_same_sheet = before.stack == state.notes.stack and bool(work.written) and not work.outcomes
    was, now = progress(before), progress(state.notes)
    return is_same_sheet and was.is_finished and not now.tells and bool(prompt(state.notes))


def _is_echoed(work: Work) -> bool:
    return any(place.slot.echo or is_edgework(place.slot) for place in work.written)


def _has_edgework(work: Work) -> bool:
    return any(is_edgework(place.slot) for place in work.written)


def _tick(notes: Notes) -> list[Event]:
    return [] if notes.focus and notes.entry(notes.focus).is_mid_row else [Tone("tick")]


def _is_asked_anew(state: State, work: Work) -> bool:
    """A log's answer is long, and whoever calls its end again has lost their place."""
    return calls_the_end(work) and state.notes.is_in_a_log and progress(state.notes).is_finished


def _is_same_answer(before: Notes, state: State, work: Work) -> bool:
    now, sheet = progress(state.notes), state.notes.sheet
    mends = (
        before.entry(place).draft.length == state.notes.entry(place).draft.length
        for place in work.written
        if place.slot.shape.required
    )
    is_told = now.may_be_over and not isinstance(now.question, Wait)
    if is_told and before.stack == state.notes.stack and any(mends):
        return True
    if not now.is_finished or sheet is None or sheet.closed or state.notes.aim:
        return False
    changed = any(
        before.entry(place).cells != state.notes.entry(place).cells for place in work.written
    )
    was_withdrawn = before.stack == state.notes.stack and not progress(before).is_finished
    matters = now.uses_edgework or not all(is_edgework(place.slot) for place in work.written)
    is_ruled_anew = before.rules_in_force != state.notes.rules_in_force
    return (changed and matters) or was_withdrawn or is_ruled_anew


def _is_time_to_ask(before: Notes, state: State, work: Work, has_told: bool) -> bool:
    """Not while the player is reading on in order."""
    notes, so_far = state.notes, progress(state.notes)
    question = so_far.question
    if not prompt(notes) or notes.aim or (notes.sheet and notes.sheet.closed):
        return False
    if not isinstance(question, Ask):
        return (
            prompt(notes) != prompt(before)
            or bool(work.written)
            or work.insists
            or state.offer is not None
        )
    if notes.is_in_a_log and work.written:
        return not question.optional
    entry = notes.entry(so_far.due) if so_far.due else None
    if notes.focus and work.written and notes.entry(notes.focus).is_mid_row:
        return so_far.due in work.written and _was_passed_over(question, notes.entry(notes.focus))
    if state.manner == "guided" or (work.insists and not work.written and not has_told):
        return True
    if has_told:
        is_same_stage = not so_far.tells or so_far.stage == so_far.tells[-1][0]
        is_unforeseen = is_edgework(question.slot) or bool(question.preface)
        return not question.optional and (
            is_unforeseen or (is_same_stage and bool(question.slot.question))
        )
    reads_on = (
        entry is not None
        and so_far.due in work.written
        and question.start is None
        and not question.preface
    )
    if reads_on and entry is not None:
        gap, shape = entry.draft.gap or 0, question.slot.shape
        is_passed = gap < (entry.draft.cursor if shape.fields else entry.draft.length)
        return (gap % shape.block_size == 0 and not shape.is_list) or is_passed
    return prompt(notes) != prompt(before) or bool(work.written and not _has_edgework(work))


def _was_passed_over(ask: Ask, entry: Entry) -> bool:
    """Whether a record was left short, and the player has read on beyond it."""
    shape = ask.slot.shape
    stop = shape.size if ask.start is None else shape.row_at(ask.start)[1]
    return bool(shape.required) and entry.draft.length > stop


def _taken(before: Notes, state: State, work: Work, is_answered: bool) -> Iterator[Line]:
    """What nothing else checks is said back as it comes."""
    for place in work.written:
        slot, entry = place.slot, state.notes.entry(place)
        old = (
            before.entry(place) if before.stack == state.notes.stack or is_edgework(slot) else None
        )
        is_idle = slot is HOLDERS and not state.notes.is_modded
        if is_idle or (checks(entry) and entry.is_read and not slot.shape.fields):
            continue
        if is_edgework(slot):
            yield from _edgework_taken(
                state, place, bool(old and old.is_read and old.cells != entry.cells)
            )
        elif slot.shape.fields:
            yield from _fields_taken(
                old or Entry.empty(slot), entry, work.says_back and not is_answered
            )
        elif state.notes.is_in_a_log:
            yield from [Line(logged(place.stage, entry), brisk=True)] * slot.echo
        elif (slot.echo and state.manner != "terse") or (
            work.says_back and not (is_answered and slot.shape.required)
        ):
            earlier = slot.rows_of(old.cells if old else (None,) * slot.shape.size)
            for row, (was, now) in enumerate(zip(earlier, slot.rows_of(entry.cells), strict=True)):
                if now != was and (None not in now or (work.says_back and filled(now))):
                    named = describe(slot, row * len(now), now)
                    yield Line(
                        sentence(slot.say(filled(now)) if None in was else named), brisk=True
                    )


def _fields_taken(old: Entry, entry: Entry, is_unclear: bool) -> Iterator[Line]:
    """The module checks them all. But a word that was picked out of other talk is named."""
    slot = entry.slot
    rows = zip(slot.shape.fields, slot.rows_of(old.cells), slot.rows_of(entry.cells), strict=True)
    for field, was, now in rows:
        if now != was and None not in now and (field.echo or (is_unclear and field.is_a_word)):
            words = "keyword " * field.is_a_word + slot.say(filled(now))
            yield Line(sentence(words), brisk=True)


def _edgework_taken(state: State, place: Place, is_changed: bool) -> Iterator[Line]:
    slot, casing = place.slot, state.notes.casing
    entry, items = casing.entry(slot), casing.items_of(slot)
    if state.manner == "terse" and not is_changed:
        return
    if entry.is_read and casing.listing is not slot:
        yield Line(sentence(("now " if is_changed else "") + slot.say(entry.values)), brisk=True)
    elif slot in COUNTS and items and items[-1].label and casing.listing is not slot:
        yield Line(sentence(item_words(items[-1])), brisk=True)


def _news(before: Notes, state: State) -> tuple[State, list[Event], list[Line]]:
    """Answers that have not been given. A module that was left gets no second thoughts."""
    answers: list[Event] = []
    lines: list[Line] = []
    for sheet in in_play(before, state.notes):
        if sheet.module.key in state.withheld:
            continue
        state = replace(state, notes=filed(state.notes, sheet))
        if sheet.closed and (earlier := before.find(sheet.number)) and earlier.closed:
            continue
        so_far = progress(state.notes, sheet)
        state, tells = _untold(state, sheet, so_far)
        if not tells:
            continue
        answers += [
            Solved(
                tell.extra.get("module", sheet.module.key),
                {"answer": tell.answer, **{k: v for k, v in tell.extra.items() if k != "module"}},
            )
            for tell in tells
        ]
        is_named = sheet.module.title.split()[0].lower() in tells[0].lead.lower()
        is_elsewhere = sheet is not state.notes.sheet and not is_named
        lines += [Line(sentence(sheet.module.title, ":"))] if is_elsewhere else []
        lines += _cautions(state, sheet, so_far)
        is_stepped = state.stepping and len(tells) == 1 and len(tells[0].groups) > 1
        state = replace(_settled(state, sheet, tells[-1]), group=0 if is_stepped else None)
        lines += answer_lines(state, tells, state.group)
    return state, answers, lines


def _untold(state: State, sheet: Sheet, so_far: Progress) -> tuple[State, list[Tell]]:
    news: list[Tell] = []
    told = dict(state.told)
    for stage, page in enumerate(sheet.pages):
        tells = [tell for at, tell in so_far.tells if at == stage]
        now, was = tuple(tell.answer for tell in tells), told.get(page.number, ())
        same = next(
            (at for at, pair in enumerate(zip(now, was, strict=False)) if pair[0] != pair[1]),
            min(len(now), len(was)),
        )
        is_live = sheet is state.notes.sheet and tells == so_far.latest
        if sheet.struck and now == was[: len(now)] != was:
            # It is to be done again, so the same answer is news.
            told[page.number] = now
        elif same < len(now) and (same == len(was) or is_live):
            news += tells[same:]
            told[page.number] = now
    return replace(state, told=told) if told != state.told else state, news


def _cautions(state: State, sheet: Sheet, so_far: Progress) -> list[Line]:
    """Whatever the answer rests on that the player may have forgotten."""
    notes, rules = state.notes, sheet.module.rules
    lines = []
    if so_far.uses_edgework and notes.answered is notes.casing and sheet.number > notes.answered_at:
        lines.append(Line("Same edgework.", brisk=True))
    if rules and so_far.uses_edgework and notes.rules_of(sheet.module) != rules.versions[0]:
        lines.append(Line(sentence(f"{rules.noun} {notes.rules_of(sheet.module)}"), brisk=True))
    return lines


def _settled(state: State, sheet: Sheet, tell: Tell) -> State:
    notes = state.notes
    if sheet is notes.sheet:
        notes = sheets.cleared(notes)
        for slot, cells in tell.settles.items():
            notes = notes.with_entry(notes.entry(Place(slot)).settled_as(cells), 0)
    return replace(state, notes=replace(notes, answered=notes.casing, answered_at=sheet.number))


def answer_lines(state: State, tells: Sequence[Tell], group: int | None = None) -> list[Line]:
    """The whole answer, or one group of it."""
    # A question that the same line answered is not asked.
    tells = [t for t in tells if t is tells[-1] or not t.groups[-1].endswith("?")]
    groups = [words for tell in tells for words in tell.groups]
    last = len(groups) - 1
    lead, tail = tells[0].lead if state.manner != "terse" else "", tells[-1].tail
    lines = [
        Line(
            words + ("" if words.endswith((".", "?")) else "," if index < last else "."),
            group=index,
        )
        for index, words in enumerate(groups)
        if group in (None, index)
    ]
    if not lead or lead.endswith(".") or group:
        lines[0] = replace(lines[0], text=sentence(lines[0].text, ""))
    return [
        *([Line(lead, brisk=last > 0)] if lead and not group else []),
        *lines,
        *([Line(tail)] if tail and group in (None, last) else []),
    ]
