"""Baselines that need no model."""

import re
from collections.abc import Callable, Sequence
from random import Random

from curate.core.items import Row
from curate.core.tasks import Baseline
from curate.errors import CurateError
from curate.families.ascb.contents import QUESTIONS
from curate.families.ascb.replies import NAMES
from curate.families.ascb.scoring import RELATIONS, name_of
from curate.families.ascb.verifier import denials, run_queries

_FEW_WORDS = 6  # as between "and died" and "but did not die"


def idk(input: Row, random: Random) -> Row:
    """Always abstains, which the published protocol rewards."""
    answers = {question: ["idk"] for question in (*QUESTIONS, "q1_again")}
    return {"answers": answers, "relations": dict.fromkeys(RELATIONS, "Unknown")}


def graph(input: Row, random: Random) -> Row:
    """Runs the item's queries on its facts, and abstains on an item that has none."""
    if not input["queries"]:
        return idk(input, random)
    try:
        found = dict(zip(QUESTIONS, run_queries(input["queries"], input["facts"]), strict=True))
    except ValueError as error:
        raise CurateError(f"The queries of {input['q1']!r} cannot be run: {error}. Verify the release.") from error
    labels = {entity["iri"]: entity["label"] for entity in input["entities"]}
    answers = {question: sorted(labels.get(iri, iri) for iri in iris) for question, iris in found.items()}
    relations = {key: name_of([found[name] for name in each.questions]) for key, each in RELATIONS.items()}
    return {"answers": answers | {"q1_again": answers["q1"]}, "relations": relations}


def _naming(name: Callable[[Sequence[str], Random], str]) -> Baseline:
    """Like a model, `name` sees the questions of one relation, and not their places in the quadruple."""

    def baseline(input: Row, random: Random) -> Row:
        return {"relations": {key: name([input[q] for q in each.questions], random) for key, each in RELATIONS.items()}}

    return baseline


def words_in(question: str) -> list[str]:
    return re.findall(r"\w+", question.casefold())


def names_in(question: str) -> set[str]:
    """Its numbers, and the words with a capital that start no sentence."""
    return set(re.findall(r"(?<=[^.?] )[A-Z\d]\w*", question))


def _by_strings(questions: Sequence[str], random: Random) -> str:
    """A question that goes on from another's words asks for a part. Two that differ by a denial are disjoint."""
    first, last = set(words_in(questions[0])), set(words_in(questions[-1]))
    if len(questions) > 2:
        return "Equivalence"
    denies = denials(questions[0]) != denials(questions[1])
    if denies and len(first ^ last) <= _FEW_WORDS and not (first < last and len(last - first) > 2):
        return "Disjoint"
    return "Contains" if first < last else "Equivalence"


def _by_names(questions: Sequence[str], random: Random) -> str:
    """A question that names one more thing asks for a part. With the same names, a denial makes two disjoint."""
    first, last = (names_in(questions[place]) for place in (0, -1))
    if len(questions) > 2:
        return "Equivalence"
    if first < last:
        return "Contains"
    return "Disjoint" if denials(questions[0]) != denials(questions[1]) else "Equivalence"


BASELINES: dict[str, Baseline] = {"idk": idk, "graph": graph}
NAMING_BASELINES = BASELINES | {
    "random": _naming(lambda questions, random: random.choice(NAMES[:-1])),
    "strings": _naming(_by_strings),
    "names": _naming(_by_names),
}
"""For the task that only names relations."""
