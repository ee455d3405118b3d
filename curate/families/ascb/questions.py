"""The sentences that ask for a list, or for a part of it.

They vary, and a part's question avoids the words of Q1, so that comparing strings does not tell how two are related.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

_FOR_LIST = ("Name {list}.", "List {list}.", "{What} are {list}?", "Can you list {list}?", "Give me all {list}.")
_FOR_PART = (
    "Of {list}, which ones {part}?",
    "Looking only at {list}, which ones {part}?",
    "From {list}, name those {that} {part}.",
    "Consider {list}. Which of them {part}?",
)
_FOR_PART_OF_SHORT = ("Which of {list} {part}?",)  # after a relative clause, a reader would lose the thread
_FOR_REST = ("Name {list}, except those {that} {affirmed}.", "List {list}, leaving out any {that} {affirmed}.")

_PARTICIPLE = re.compile(r"(?:are|were) ((?:\w+ed|born|built|made|set|shot|won|written|held) (?:by|in|to|with|as) .*)")
_ROLE = re.compile(r"(?:are|were) ((?:(?!among |the |\w+ed )[\w-]+ ){0,2}(?:\w+s|children|termini) of \{[so]\})")


@dataclass(frozen=True)
class Phrase:
    """What the answers do, such as "were directed by Ana"."""

    template: str
    """As in the wording, with its slot."""
    name: str
    """What fills the slot, with any article."""

    def filled(self, template: str | None = None) -> str:
        return re.sub(r"\{[so]\}", lambda _: self.name, template or self.template)


@dataclass(frozen=True)
class Topic:
    nouns: str
    people: bool
    usual: bool
    """Whether it is what the relation always has on that side, so that "the children of Ana" needs no noun."""

    @property
    def words(self) -> dict[str, str]:
        return {"that": "who", "What": "Who"} if self.people else {"that": "that", "What": "What"}


def write(
    topic: Topic, bases: Sequence[Phrase], affirmed: Sequence[Phrase], denied: Phrase, random: Random
) -> tuple[str, str, str, str]:
    """Q1 to Q4. `bases` are ways to say the same, and so are `affirmed`, of which `denied` denies the first."""
    first, *others = random.sample(bases, len(bases))
    other = random.choice(others or [first])
    q1 = random.choice(_for_list(topic, first))
    q2 = random.choice([question for question in _for_list(topic, other) if question.split()[0] != q1.split()[0]])
    plain = [affirmed[0], *(phrase for phrase in affirmed if " as their " not in phrase.template)]  # it reads stiffly
    q3 = random.choice(_for_part(topic, other, random.choice(plain), "and"))
    base = random.choice([first, other, other])
    q4 = random.choice([*_for_part(topic, base, denied, "but"), *_for_rest(topic, base, affirmed[0])])
    return _ended(q1), _ended(q2), _ended(q3), _ended(q4)


def _ended(question: str) -> str:
    return re.sub(r"(?<!\.)\.\.(?= |$)", ".", question)  # after "Warner Bros."


def _short_name(topic: Topic, base: Phrase) -> str | None:
    """The list with no relative clause, where English has a way: "the children of Ana", "the films set in Lima"."""
    if topic.usual and (role := _ROLE.fullmatch(base.template)):
        return f"the {base.filled(role[1].replace(' or ', ' and '))}"
    participle = _PARTICIPLE.fullmatch(base.template)
    return f"the {topic.nouns} {base.filled(participle[1])}" if participle else None


def _name(topic: Topic, base: Phrase) -> str:
    return _short_name(topic, base) or f"the {topic.nouns} {topic.words['that']} {base.filled()}"


def _for_list(topic: Topic, base: Phrase) -> list[str]:
    framed = [frame.format(list=_name(topic, base), **topic.words) for frame in _FOR_LIST]
    return [f"Which {topic.nouns} {base.filled()}?", *framed]


def _for_part(topic: Topic, base: Phrase, part: Phrase, joiner: str) -> list[str]:
    frames = (*_FOR_PART, *(_FOR_PART_OF_SHORT if _short_name(topic, base) else ()))
    framed = [frame.format(list=_name(topic, base), part=part.filled(), **topic.words) for frame in frames]
    return [f"Which {topic.nouns} {base.filled()} {joiner} {part.filled()}?", *framed]


def _for_rest(topic: Topic, base: Phrase, affirmed: Phrase) -> list[str]:
    return [frame.format(list=_name(topic, base), affirmed=affirmed.filled(), **topic.words) for frame in _FOR_REST]
