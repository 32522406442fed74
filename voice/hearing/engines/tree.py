"""Words spelled in phones, as one tree, and what each of its branches costs in a given state."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from math import inf, log

from grammar.dialogue.language.listening import ENGLISH, UNKNOWN, Listening, Words
from grammar.words.weighing import VALUE_WORDS
from models.head import BLANK, PHONES, phone_numbers
from models.lexicon import common_words, pronunciations

ANY_PHONE = len(PHONES)
"""Unknown words are spelled in these."""
Sounds = tuple[int, ...]

_ENGLISH_WORDS = 2500
_UNKNOWN_SHARE = 0.03
_CLIPPED = {"is": (("Z",), ("S",))}
"""As in "the dot's", after any word."""
_RARER_SOUND_COST = 2.0
WORD_BONUS = 1.0
"""Or else a word of one short sound would seldom be worth its cost."""


@dataclass(eq=False)
class Branch:
    phone: int
    children: dict[int, "Branch"] = field(default_factory=dict)
    words: list[str] = field(default_factory=list)


class Tree:
    """It grows as kinds of word are first listened for."""

    def __init__(self) -> None:
        self.root = Branch(BLANK)
        self.context = lru_cache(maxsize=2048)(lambda listening: Context(self, listening))
        self.best_below = lru_cache(maxsize=2048)(self._best_below)
        self._sounds: dict[str, Sequence[Sounds]] = {}
        self._branches: dict[str, list[Branch]] = {}
        # Zipf's law gives the chances.
        ranked = enumerate(common_words(_ENGLISH_WORDS), 3)
        weights = {word: 1 / rank for rank, word in ranked}
        self.english = Words.weighing(weights | {UNKNOWN: _UNKNOWN_SHARE * sum(weights.values())})
        self.add(UNKNOWN, [(ANY_PHONE, ANY_PHONE)])
        end = self._branches[UNKNOWN][-1]
        end.children[ANY_PHONE] = end

    def __contains__(self, word: str) -> bool:
        return bool(self._sounds.get(word))

    def sounds(self, word: str) -> Sequence[Sounds]:
        if word not in self._sounds:
            ways = (*pronunciations(word), *_CLIPPED.get(word, ()))
            self.add(word, list(map(phone_numbers, ways)))
        return self._sounds[word]

    def add(self, word: str, ways: Sequence[Sounds]) -> None:
        if self._sounds.get(word) == []:
            # It was listened for before it had a sound.
            self.context.cache_clear()
            self.best_below.cache_clear()
        self._sounds[word], self._branches[word] = ways, []
        for way in ways:
            branch = self.root
            for phone in way:
                if phone not in branch.children:
                    branch.children[phone] = Branch(phone)
                branch = branch.children[phone]
                self._branches[word].append(branch)
            branch.words.append(word)

    def contexts(self, listening: Listening, words: Sequence[str]) -> Iterator["Context"]:
        """That of each word in turn."""
        return map(self.context, accumulate(words[:-1], Listening.after, initial=listening))

    def handicap(self, word: str, end: Branch) -> float:
        """The rarer sound of a word, such as "read", yields to a value that always sounds so."""

        def is_usual(each: str) -> bool:
            return self._branches[each][len(self._sounds[each][0]) - 1] is end

        is_a_values = any(each in VALUE_WORDS and is_usual(each) for each in end.words)
        return _RARER_SOUND_COST if is_a_values and not is_usual(word) else 0.0

    def _best_below(self, words: Words) -> dict[Branch, float]:
        best: dict[Branch, float] = {}
        for word, chance in sorted(words.chances.items(), key=lambda item: item[1]):
            if self.sounds(word):
                best.update(dict.fromkeys(self._branches[word], chance))
        return best


class Context(dict[Branch, float]):
    """The least that a word through each branch can cost here, worked out when it is needed."""

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(self, tree: Tree, listening: Listening) -> None:
        super().__init__({tree.root: 0.0})
        self.listening, self._tree = listening, tree
        mixture = [(s, tree.english if w is ENGLISH else w) for s, w in listening.mixture()]
        self.english_share = sum(share for share, words in mixture if words is tree.english)
        self._chances = [(share, words.chances) for share, words in mixture]
        self._below = [(share, tree.best_below(words)) for share, words in mixture]
        self._exits: dict[Branch, list[tuple[str, float, Listening]]] = {}

    def __missing__(self, branch: Branch) -> float:
        chance = sum([share * best[branch] for share, best in self._below if branch in best])
        self[branch] = cost = _cost(chance)
        return cost

    def cost(self, word: str) -> float:
        chance = sum([share * each[word] for share, each in self._chances if word in each])
        return _cost(chance)

    def exits(self, branch: Branch) -> list[tuple[str, float, Listening]]:
        """The words that end here, what is left to pay for each, and what follows it."""
        if branch not in self._exits:
            costs = {w: self.cost(w) + self._tree.handicap(w, branch) for w in branch.words}
            self._exits[branch] = [
                (word, cost - self[branch] - WORD_BONUS, self.listening.after(word))
                for word, cost in costs.items()
            ]
        return self._exits[branch]


def _cost(chance: float) -> float:
    return -log(chance) if chance else inf
