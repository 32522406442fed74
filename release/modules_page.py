"""Writes the docs' table of modules from their declarations, by playing each one's example."""

from pathlib import Path

from grammar.api import Module
from grammar.dialogue.turns import Dialogue
from grammar.events import Event, Say, Solved
from grammar.expert import expert
from voice.game.session import Session

PAGE = Path(__file__).parents[1] / "docs" / "modules.md"
_EDGEWORK = "3B 2H // *FRK CLR // [Parallel] [RJ-45] // KT4NE3"
_HEAD = f"""# The modules

Each example is one way of many, and a slash marks where you wait for the reply. Where it gives no
edgework, the bomb's is `{_EDGEWORK}`.
The key and the `answer` are those of the [JSON event](reference.md#answers). A strike changes
nothing, unless the last column says so. [What to say](speaking.md) has the rest.
`python -m release.modules_page` writes this page.

| Module and key | You say | You hear last | `answer` | After its strike |
|---|---|---|---|---|
"""


def _reply(dialogue: Dialogue, module: Module) -> str:
    for edgework in ((), (_EDGEWORK,)):
        events: list[Event] = []
        session = Session(dialogue, observers=[events.append])
        for line in (*edgework, *(module.exchange or [module.example])):
            session.type(line)
        session.fall_silent()
        last = [event.text for event in events if isinstance(event, Say)][-1]
        if any(isinstance(event, Solved) for event in events):
            return last
    raise ValueError(f"The example of {module.title} gets no answer, but: {last}")


def _row(dialogue: Dialogue, module: Module) -> str:
    kind = ", needy" if module.needy else ", a mod" * module.is_mod
    said = " / ".join(f"`{line}`" for line in module.exchange or [module.example])
    reply, answer = _reply(dialogue, module), module.answer_format
    cells = (f"**{module.title}**{kind}: `{module.key}`", said, reply, answer, module.after_strike)
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |\n"


def page(dialogue: Dialogue) -> str:
    modules = sorted(dialogue.language.modules.values(), key=lambda each: (each.is_mod, each.key))
    return _HEAD + "".join(_row(dialogue, module) for module in modules)


if __name__ == "__main__":
    PAGE.write_text(page(expert()), encoding="utf-8", newline="\n")
