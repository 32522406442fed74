"""The words for each kind of question."""

from grammar.api.casing import SERIAL
from grammar.api.entries import Entry
from grammar.api.slots import Cells, Slot, filled
from grammar.api.steps import Ask, Check, Stuck, YesOrNo
from grammar.dialogue.notes import sheets
from grammar.dialogue.notes.progress import place_of, progress
from grammar.dialogue.notes.state import STRIKE, Notes, Offer, Sheet, is_edgework
from grammar.words.marks import Settled
from grammar.words.values import in_full, spoken, spoken_run


def sentence(text: str, end: str = ".") -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", ":")) else end)


def logged(stage: int, entry: Entry, end: str = ".") -> str:
    return f"Stage {in_full(stage + 1)}: {entry.slot.say(entry.values)}{end}"


def strike_count(count: int, end: str = ".") -> str:
    return sentence(f"{spoken(count)} strike{'s' * (count != 1)}", end)


def prompt(notes: Notes) -> list[str]:
    """The open question."""
    so_far = progress(notes)
    match None if notes.sheet and notes.sheet.closed else so_far.question:
        case Ask(slot, preface) as ask:
            words = ask.asking or _ask(ask, notes.entry(place_of(slot, so_far.stage)))
            pages = notes.sheet.pages if notes.sheet else ()
            is_passed = (
                any(page.entries for page in pages[so_far.stage + 1 :])
                and not pages[so_far.stage].entries
            )
            return list(
                filter(
                    None,
                    (
                        preface or is_passed * f"Stage {in_full(so_far.stage + 1)} is missing.",
                        words,
                    ),
                )
            )
        case Check(slot, start, values, "") if _may_be_said_twice(notes, slot, start):
            return [f"Another {slot.say(filled(values))}?"]
        case Check(slot, _, _, "") if _is_logged(notes, slot):
            return [logged(so_far.stage, notes.entry(place_of(slot, so_far.stage)), "?")]
        case Check(slot, start, values, preface):
            return list(filter(None, (preface, sentence(describe(slot, start, values), "?"))))
        case YesOrNo(question):
            return [question]
        case Stuck(reason):
            return [reason]
    return []


def _is_logged(notes: Notes, slot: Slot) -> bool:
    return notes.is_in_a_log and not is_edgework(slot)


def _may_be_said_twice(notes: Notes, slot: Slot, start: int) -> bool:
    """Whether it is the record's being there that is in doubt, and not its values."""
    drafts = notes.entry(place_of(slot, progress(notes).stage)).close_drafts
    return bool(slot.shape.required) and {d.length > start for d in drafts} == {True, False}


def offer_for(notes: Notes) -> Offer | None:
    """What "yes" and "no" would mean, once the open question has been asked."""
    match progress(notes).question:
        case Check() as check:
            return Offer(((check, True),), ((check, False),), " ".join(prompt(notes)))
        case YesOrNo(question, yes, no):
            return Offer(yes, no, question)
    return None


def offer_about(about: str, notes: Notes) -> Offer:
    """The question that settles a doubt."""
    titles = {
        sheet.module.key: f"Was the strike on {sheet.module.title}?" for sheet in notes.sheets
    }
    strike = f"Was that {'another' if notes.casing.strikes else 'a'} strike?"
    question = {**titles, STRIKE: strike}.get(about, "Is this a new bomb?")
    return Offer((Settled(about, True),), (Settled(about, False),), question, alone=True)


def called(notes: Notes, sheet: Sheet) -> str:
    """With what tells it from another unfinished copy."""
    name, title = sheets.name_of(notes, sheet), sheet.module.title
    return sentence(f"{name} {title.removeprefix('The ')}", "") if name else title


def describe(slot: Slot, start: int, cells: Cells) -> str:
    """Values with the name of their place."""
    if slot is SERIAL:
        return f"serial {spoken_run(filled(cells))}"
    words = slot.say(filled(cells))
    return words if is_edgework(slot) else f"{slot.span_name(start, start + len(cells))}: {words}"


def _ask(ask: Ask, entry: Entry) -> str:
    slot, shape, draft = ask.slot, ask.slot.shape, entry.draft
    gap = ask.start if ask.start is not None else draft.gap or 0
    if shape.required and ask.start is None:
        gap = min(shape.row_at(draft.length + shape.width - 1)[0], shape.size - 1)
    start, stop = shape.row_at(gap)
    block = gap - gap % shape.block_size
    if ask.start is None and not filled(draft.cells[block : block + shape.block_size]):
        return slot.question * (not block) or sentence(
            slot.span_name(block, block + shape.block_size), "?"
        )
    begun = filled(draft.cells[start:stop])
    if not begun or (
        ask.start is not None and (ask.preface or None not in draft.cells[start:stop])
    ):
        return sentence(slot.span_name(start, stop), "?")
    if filled(draft.cells[gap:stop]) and not shape.required and shape.cell_nouns:
        return sentence(slot.span_name(gap, gap + 1), "?")
    return sentence(f"{slot.span_name(start, stop)} so far: {slot.say(begun)}. And", "?")
