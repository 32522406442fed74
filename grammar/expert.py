"""The dialogue with every module in it. Nothing else joins the two."""

from collections.abc import Mapping

from grammar.dialogue.language.language import Language
from grammar.dialogue.turns import Dialogue
from grammar.modules import all_modules


def expert(synonyms: Mapping[str, str] | None = None) -> Dialogue:
    return Dialogue(Language(all_modules(), synonyms))
