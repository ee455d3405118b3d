"""What can be seen of a query without reasoning: its words, its negations, and the sentences that share them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from curate.core.items import Row
from curate.core.tasks import Candidate

_NEGATIONS = frozenset(["not", "no", "cannot", "neither", "never", "nothing", "nobody", "none"])
_QUANTIFIERS = ("every", "any", "no", "there", "least", "exactly", "most")
_FORMS = (*_QUANTIFIERS, "if", "only", "neither", "or", "and", "but", "true")
_BREAKS = frozenset(["then", "also", "and", "but", "or", "who", "that", "unless"])
_LITTLE = ("a", "an", "the", "is", "are", "it", "does", "do", "can", "has", "have", "at", "one", "both", "of", "to")
_EMPTY = frozenset([*_NEGATIONS, *_FORMS, *_BREAKS, *_LITTLE, "in"])
_NEAREST = 3
_LAST_PHRASE = 2  # content words


@dataclass(frozen=True)
class Sentence:
    tokens: tuple[str, ...]
    signs: dict[str, int]
    """Its content words in order, each with -1 if a negation comes shortly before it, and otherwise 1."""

    @property
    def negations(self) -> int:
        return sum(token in _NEGATIONS for token in self.tokens)

    def shared(self, other: "Sentence") -> list[str]:
        return [word for word in self.signs if word in other.signs]

    def likeness(self, other: "Sentence") -> float:
        return len(self.shared(other)) / (len(self.signs.keys() | other.signs.keys()) or 1)

    def agreement(self, other: "Sentence", words: Sequence[str]) -> float:
        """From 1, where both negate the same of these words, to -1."""
        return sum(self.signs[word] * other.signs[word] for word in words) / (len(words) or 1)

    def lean(self, word: str) -> int:
        """For a rule, 1 if it seems to lead to this word and -1 if away from it: only its last phrase is a result."""
        result = list(self.signs).index(word) >= len(self.signs) - _LAST_PHRASE and "no" not in self.tokens
        return self.signs[word] * (1 if result else -1)

    def lateness(self, words: Sequence[str]) -> float:
        """Where these words stand, from 0 to 1. A rule's result comes late."""
        return sum(map(list(self.signs).index, words)) / (len(words) * len(self.signs) or 1)


@lru_cache(maxsize=4096)
def read(text: str) -> Sentence:
    tokens = tuple(re.findall(r"\w+", text.lower().replace("n't", " not").replace("(or both)", "")))
    signs, sign = {}, 1
    for token in tokens:
        sign = -1 if token in _NEGATIONS else 1 if token in _BREAKS else sign
        if token not in _EMPTY:
            signs[re.sub(r"(?<=...)(ies|y|es|e|s)$", "", token)] = sign
    return Sentence(tokens, signs)


def nearest_first(query: Sentence, input: Row) -> list[Sentence]:
    return sorted(map(read, (*input["definitions"], *input["context"])), key=lambda each: -query.likeness(each))


def candidates(input: Row) -> list[list[Candidate]]:
    """Yes and no, for each query."""
    features = (dict(_features(read(query), input)) for query in input["queries"])
    return [[Candidate(answer, each | {"yes": answer}) for answer in (True, False)] for each in features]


def _features(query: Sentence, input: Row) -> Iterator[tuple[str, float]]:
    context = nearest_first(query, input)
    yield from _form("query", query)
    for rank, sentence in enumerate(context[:_NEAREST]):
        shared = query.shared(sentence)
        yield from _form(str(rank), sentence)
        yield f"{rank} likeness", query.likeness(sentence)
        yield f"{rank} covers", len(shared) / (len(query.signs) or 1)
        yield f"{rank} parity", (query.negations + sentence.negations) % 2
        yield f"{rank} agreement", query.agreement(sentence, shared)
        yield f"{rank} order", shared == sentence.shared(query)
        yield f"{rank} lateness", sentence.lateness(shared)
    yield from _votes(query, context)


def _form(name: str, sentence: Sentence) -> Iterator[tuple[str, float]]:
    yield f"{name} negations", sentence.negations
    yield f"{name} length", len(sentence.tokens)
    yield from ((f"{name} {word}", word in sentence.tokens) for word in _FORMS)


def _votes(query: Sentence, context: Sequence[Sentence]) -> Iterator[tuple[str, float]]:
    """Each general sentence that shares words with the query votes by its signs, and more if it echoes a near fact."""
    general = [each for each in context if not set(_FORMS).isdisjoint(each.tokens)]
    frequency = Counter(word for each in general for word in each.signs)
    names = {word for word in query.signs if not frequency[word]}
    facts = [each for each in context if each not in general and not names.isdisjoint(each.signs)]
    telling = {word for word, count in frequency.items() if count < len(general) / 2 + 1}
    votes: Counter[str] = Counter()
    for sentence in general:
        if shared := [word for word in query.shared(sentence) if word in telling]:
            where = "late" if sentence.lateness(shared) > 0.5 else "early"
            vote = query.agreement(sentence, shared) * sum(1 / frequency[word] for word in shared)
            votes.update({f"{where} mentions": 1, f"{where} vote": vote})
            for fact in facts:
                if echoed := [word for word in fact.shared(sentence) if word in telling and word not in shared]:
                    votes.update(
                        {f"{where} echo": vote, f"{where} signed echo": vote * fact.agreement(sentence, echoed)}
                    )
    yield from votes.items()
    for rarest in sorted((word for word in query.signs if frequency[word]), key=frequency.__getitem__)[:1]:
        yield "lean", query.signs[rarest] * sum(each.lean(rarest) for each in general if rarest in each.signs)
    yield "signs of facts", sum(-1 if fact.negations else 1 for fact in facts) * (-1) ** query.negations
