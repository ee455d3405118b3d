"""What a report shows of a quadruple: each relation, and the elements that break it."""

from collections.abc import Iterable, Iterator, Mapping

from curate.core.items import Row
from curate.core.tasks import Mark
from curate.families.ascb.matching import normalise
from curate.families.ascb.replies import UNREADABLE
from curate.families.ascb.scoring import RELATIONS, Answers, Scorer

_MOST_NAMED = 12


def list_marks(input: Row, answers: Answers, gold: Answers, replies: Mapping[str, str]) -> Iterator[Mark]:
    """The lists themselves. They are held against each other, so none is right or wrong alone."""
    for question, answer in answers.items():
        if question in input:
            given, reply = _named(answer) or None, "" if answer else replies.get(question, "")
            yield Mark(f"{question.upper()}. {input[question]}", given, _named(gold.get(question, ())), None, "", reply)


def relation_mark(key: str, answers: Answers, scorer: Scorer) -> Mark:
    relation = RELATIONS[key]
    question, holds = f"{key}: {relation.about}", scorer.holds(relation, answers)
    if holds is None:
        return Mark(question, "not judged", "holds", None, "A list is missing or abstains.")
    spelled = {normalise(name): name for answer in answers.values() for name in answer}
    note = " ".join(
        f"{how}: {_named(sorted(spelled.get(name, name) for name in names))}."
        for how, names in _breaking(key, scorer.sets(relation, answers)).items()
        if names and not holds
    )
    return Mark(question, "holds" if holds else "broken", "holds", holds, note)


def _breaking(key: str, sets: list[set[str]]) -> dict[str, set[str]]:
    first, last = sets[0], sets[-1]
    if key == "E12":
        return {"In Q1 but not in Q2": first - last, "In Q2 but not in Q1": last - first}
    if key == "D34":
        return {"In both Q3 and Q4": first & last}
    if key == "E413":
        return {
            "In Q1 but in neither Q3 nor Q4": first - sets[1] - last,
            "In Q3 or Q4 but not in Q1": (sets[1] | last) - first,
            "In both Q3 and Q4": sets[1] & last,
        }
    return {f"In {RELATIONS[key].questions[-1].upper()} but not in Q1": last - first}


def name_mark(key: str, name: str, reply: str) -> Mark:
    relation = RELATIONS[key]
    *first, last = (question.upper() for question in relation.questions)
    question = f"{key}: how does {' less '.join(first)} stand to {last}?"
    if name == UNREADABLE:
        return Mark(question, None, relation.name, False, reply=reply)
    return Mark(question, name, relation.name, name == relation.name)


def _named(names: Iterable[str]) -> str:
    listed = list(names)
    more = len(listed) - _MOST_NAMED
    return " | ".join(listed[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")
