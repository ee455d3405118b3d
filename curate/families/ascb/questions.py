"""The sentences that ask for a list, or for a part of it.

They vary, so that comparing strings does not tell how two are related: a part's question avoids the words of Q1.
Against counting names, Q1 or Q2 can also mention the part without narrowing to it.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random

_FOR_LIST = ("Name {list}.", "List {list}.", "{What} are {list}?", "Can you list {list}?", "Give me all {list}.")
_FOR_PART = (
    "Of {list}, which ones {part}?",
    "Looking only at {list}, which ones {part}?",
    "From {list}, name those {that} {part}.",
    "Consider {list}. Which of them {part}?",
)
_FOR_PART_OF_SHORT = ("Which of {list} {part}?",)  # after a relative clause, a reader would lose the thread
_FOR_REST = ("Name {list}, except those {that} {part}.", "List {list}, leaving out any {that} {part}.")
_WHETHER = ("Name {list}, whether or not they {part}.",)
_INCLUDING = ("List all {list}, including those {that} {part}.", "{What} are {list}, including any {that} {part}?")
# Q1 is held against three questions. Where Q2 mentions the part too, it adds no more names to Q1 than Q3 does.
_MENTIONS_PART = {("q1", "q2"): 0.55, ("q1",): 0.25, ("q2",): 0.05, (): 0.15}

_PARTICIPLE = r"(?:\w+ed|born|built|made|set|shot|won|written|held) (?:by|in|to|with|as)"
_REDUCIBLE = re.compile(rf"(?:are|were) ((?:{_PARTICIPLE}|on|in the) .*)")
_PAST = re.compile(r"(\w+ed|became|did|gave|had|rode|taught|took|were|won|wrote) ")
_ROLE = re.compile(r"(?:are|were) ((?:(?!among |the |\w+ed )[\w-]+ ){0,2}(?:[\w-]+s|children|termini) of \{[so]\})")


@dataclass(frozen=True)
class Phrase:
    """What the answers do, such as "were directed by Ana"."""

    template: str
    """As in the wording, with its slot."""
    name: str
    """What fills the slot, with any article."""
    note: str | None = None
    """What follows the name, in brackets."""

    def filled(self, template: str | None = None) -> str:
        name = f"{self.name} ({self.note})" if self.note else self.name
        return re.sub(r"\{[so]\}", lambda _: name, template or self.template)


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
    topic: Topic,
    bases: Sequence[Phrase],
    affirmed: Sequence[Phrase],
    denied: Phrase,
    exception: Phrase | None,
    random: Random,
) -> tuple[str, str, str, str]:
    """Q1 to Q4. `bases` are ways to say the same, and so are `affirmed`, of which `denied` denies the first.

    Q1 or Q2 may mention the `exception`, which is one of these.
    """
    bases = [phrase for phrase in bases if not _is_stiff(phrase)] or bases
    first, *others = random.sample(bases, len(bases))
    other = random.choice(others or [first])
    for_list = {"q1": _for_list(topic, first), "q2": _for_list(topic, other)}
    # Where the anchor's name has the part's, Q3 adds none as it is.
    if exception and exception.name.removeprefix("the ") not in first.filled() and not _is_stiff(exception):
        (mentioning,) = random.choices(list(_MENTIONS_PART), list(_MENTIONS_PART.values()))
        for which in mentioning:
            base = first if which == "q1" else other
            for_list[which] = [
                *_framed(_WHETHER, topic, base, _loosely(affirmed[0])),
                *_framed(_INCLUDING, topic, base, _loosely(exception)),
            ]
    q1 = random.choice(for_list["q1"])
    q2 = _unlike(q1, for_list["q2"], random)
    plain = [
        affirmed[0],
        *(phrase for phrase in affirmed if not _is_stiff(phrase) and not _ROLE.fullmatch(phrase.template)),
    ]
    q3 = random.choice(_for_part(topic, other, random.choice(plain), "and"))
    base = random.choice([first, other, other])
    rest = [*_for_part(topic, base, denied, "but"), *_framed(_FOR_REST, topic, base, affirmed[0])]
    q4 = _unlike(q3, rest, random)
    return _ended(q1), _ended(q2), _ended(q3), _ended(q4)


def compared(template: str, noun: str) -> str | None:
    """For "use {o}", "use the same gauge as {o}". None where the slot is introduced, as in "the genre {o}"."""
    if role := re.fullmatch(r"(.*)\{o\} as their ([\w ]+)", template):
        return f"{role[1]}the same {role[2]} as {{o}}"
    is_plain = template.endswith("{o}") and not re.search(r"\b(an?|the|as)\b", template)
    return template.replace("{o}", f"the same {noun} as {{o}}") if is_plain else None


def with_closing_commas(question: str, names: Iterable[str]) -> str:
    """A title after a comma is closed by another: "the children of Ana, Queen of Peru, who ..."."""
    for name in names:
        if ", " in name:
            question = re.sub(rf"(?<={re.escape(name)})(?= \w)", ",", question)
    return question


def _is_stiff(phrase: Phrase) -> bool:
    """As in "have Lima as their birthplace", or "have had Ana as a member"."""
    return " their " in phrase.template or phrase.template.startswith("have had {")


def _loosely(part: Phrase) -> Phrase:
    """A mention narrows nothing, so it need not be exact."""
    return replace(part, template=part.template.replace(" entirely", ""))


def _unlike(earlier: str, questions: Sequence[str], random: Random) -> str:
    return random.choice([question for question in questions if question.split()[0] != earlier.split()[0]])


def _ended(question: str) -> str:
    return re.sub(r"(?<!\.)\.\.(?= |$)", ".", question)  # after "Warner Bros."


def _short_name(topic: Topic, base: Phrase) -> str | None:
    """The list with no relative clause, where English has a way: "the children of Ana", "the films set in Lima"."""
    if topic.usual and (role := _ROLE.fullmatch(base.template)):
        return f"the {base.filled(role[1].replace(' or ', ' and '))}"
    reduced = _REDUCIBLE.fullmatch(base.template)
    return f"the {topic.nouns} {base.filled(reduced[1])}" if reduced else None


def _name(topic: Topic, base: Phrase) -> str:
    return _short_name(topic, base) or f"the {topic.nouns} {topic.words['that']} {base.filled()}"


def _framed(frames: Sequence[str], topic: Topic, base: Phrase, part: Phrase | None = None) -> list[str]:
    # Neither "Who are the people who ...?" nor "Who are the riders on the team in 2011?"
    if (topic.people and not _short_name(topic, base)) or base.template.startswith("were on "):
        frames = [frame for frame in frames if not frame.startswith("{What}")]
    return [frame.format(list=_name(topic, base), part=part and part.filled(), **topic.words) for frame in frames]


def _can_follow_which(topic: Topic, base: Phrase) -> bool:
    """Nobody asks "Which people are children of Ana?", or "Which films Ana acted in?"."""
    is_role = topic.usual and topic.people and _ROLE.fullmatch(base.template)
    return not (is_role or base.template.startswith("{"))


def _can_be_joined(base: Phrase, part: Phrase) -> bool:
    """An active verb, and then another of its tense. It jars to ask which races "were won by Ana and are in Peru"."""
    is_active = not base.template.startswith(("are ", "were "))
    return is_active and bool(_PAST.match(base.template)) == bool(_PAST.match(part.template))


def _for_list(topic: Topic, base: Phrase) -> list[str]:
    direct = [f"Which {topic.nouns} {base.filled()}?"] if _can_follow_which(topic, base) else []
    return [*direct, *_framed(_FOR_LIST, topic, base)]


def _for_part(topic: Topic, base: Phrase, part: Phrase, joiner: str) -> list[str]:
    joined = f"Which {topic.nouns} {base.filled()} {joiner} {part.filled()}?"
    direct = [joined] if _can_follow_which(topic, base) and _can_be_joined(base, part) else []
    frames = (*_FOR_PART, *(_FOR_PART_OF_SHORT if _short_name(topic, base) else ()))
    return [*direct, *_framed(frames, topic, base, part)]
