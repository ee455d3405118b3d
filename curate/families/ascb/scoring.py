"""Scoring one quadruple's answers. `curate eval` and `curate score ascb` both come through here."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any, Literal

from pydantic import Field, model_validator

from curate.core.options import Options
from curate.core.tasks import Value
from curate.families.ascb.contents import QUESTIONS
from curate.families.ascb.matching import Match, Matcher
from curate.families.ascb.replies import NAMES, abstains

Answers = Mapping[str, list[str]]
"""By question: `q1` to `q4`, and `q1_again`."""


@dataclass(frozen=True)
class Relation:
    questions: tuple[str, ...]
    name: str
    """How the first set stands to the last. Of three questions, the first set is the first's less the second's."""
    about: str = ""


RELATIONS = {
    "E12": Relation(("q1", "q2"), "Equivalence", "Q1 and Q2 have the same answers."),
    "N31": Relation(("q1", "q3"), "Contains", "Every answer to Q3 is an answer to Q1."),
    "N41": Relation(("q1", "q4"), "Contains", "Every answer to Q4 is an answer to Q1."),
    "D34": Relation(("q3", "q4"), "Disjoint", "Q3 and Q4 share no answer."),
    "E413": Relation(("q1", "q3", "q4"), "Equivalence", "Q4's answers are Q1's less Q3's."),
}
WITH_CONTROL = RELATIONS | {
    "E11": Relation(("q1", "q1_again"), "Equivalence", "Q1, asked twice, has the same answers.")
}
WITH_JACCARD = ("E12", "D34", "E413", "E11")

OTHER_WORDS = "The prompts are not worded as the paper's, so these scores cannot be compared exactly with its."

_PAPER = {"protocol": "published", "match": "exact"}


class Scoring(Options):
    protocol: Literal["stated", "published"] = Field(
        "stated", description="`stated` follows the paper's text, and `published` its authors' result files."
    )
    match: Match = Field("normal", description="When two names count as one answer.")
    preset: Literal["paper"] | None = Field(
        None, exclude=True, description="`paper` is the published protocol with exact matching."
    )

    @model_validator(mode="before")
    @classmethod
    def _expand_preset(cls, given: Any) -> Any:
        if not isinstance(given, dict) or given.get("preset") != "paper":
            return given
        if any(given.get(name, value) != value for name, value in _PAPER.items()):
            raise ValueError("the preset `paper` sets the protocol and the matching, so give it or them")
        return given | _PAPER | {"preset": None}

    @property
    def is_papers(self) -> bool:
        return {"protocol": self.protocol, "match": self.match} == _PAPER

    def describe(self, if_papers: str) -> str:
        """What must stand under a table. `if_papers` ends it where the scoring is the paper's."""
        otherwise = "These scores cannot be compared with the paper's, whose scoring is the preset `paper`."
        return f"Protocol: {self.protocol}. Matching: {self.match}. {if_papers if self.is_papers else otherwise}"


@dataclass(frozen=True)
class Gold:
    answers: Answers = field(default_factory=dict)
    aliases: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By label, for each entity of the item, even one that has none."""
    complete: bool = False


def _sides(sets: Sequence[set[str]]) -> tuple[set[str], set[str]]:
    return sets[0] - sets[1] if len(sets) == 3 else sets[0], sets[-1]


def _stands(name: str, left: set[str], right: set[str]) -> bool | None:
    return {
        "Equivalence": left == right,
        "Contains": left >= right,
        "ContainedBy": left <= right,
        "Disjoint": left.isdisjoint(right),
        "Overlap": not left.isdisjoint(right),
    }.get(name)


def name_of(sets: Sequence[set[str]]) -> str:
    """The first relation that the answers to two or three questions stand in."""
    return next(name for name in NAMES if _stands(name, *_sides(sets)))


class Scorer:
    def __init__(self, scoring: Scoring, gold: Gold | None = None) -> None:
        self._stated = scoring.protocol == "stated"
        self._gold = gold or Gold()
        self._matcher = Matcher(scoring.match, self._gold.aliases)

    def holds(self, relation: Relation, answers: Answers) -> bool | None:
        """Whether the answers stand in the relation, or None where the protocol leaves them out."""
        sets = self.sets(relation, answers)
        return self._holds(relation, sets) if sets else None

    def score(
        self, answers: Answers, relations: Mapping[str, str], by_relation: Mapping[str, Answers] | None = None
    ) -> dict[str, Value]:
        """Every measure. `relations` are those that the model named, and `by_relation` replaces `answers` where
        each relation had a conversation of its own."""
        scores: dict[str, Value] = dict(score_names(relations))
        for key, relation in WITH_CONTROL.items():
            sets = self.sets(relation, by_relation.get(key, {}) if by_relation else answers)
            scores[key] = self._holds(relation, sets) if sets else None
            if key in WITH_JACCARD:
                scores[f"jaccard_{key}"] = _jaccard(*_sides(sets)) if sets else None
            if key in relations:
                own = _stands(relations[key], *_sides(sets)) if sets else None
                scores[f"free_{key}"] = scores[key] if relations[key] == relation.name else own
        judged = [scores[key] for key in RELATIONS if scores[key] is not None]
        testable = [free for key in relations if (free := scores[f"free_{key}"]) is not None]
        lists = [
            (question, answer)
            for conversation in (by_relation.values() if by_relation else [answers])
            for question, answer in conversation.items()
            if question in QUESTIONS
        ]
        return scores | {
            "consistency": _mean(map(bool, judged)),
            "judged": len(judged),
            "contradiction_free": _mean(map(bool, testable)),
            "testable": len(testable),
            "idk": _mean(abstains(answer) for _, answer in lists),
            **self._against_gold(lists),
        }

    def sets(self, relation: Relation, answers: Answers) -> list[set[str]]:
        """The answers to the relation's questions, or none where the protocol leaves them out."""
        lists = [answers[question] for question in relation.questions if question in answers]
        if len(lists) < len(relation.questions) or (self._stated and any(map(abstains, lists))):
            return []
        return self._matcher.sets(*lists)

    def _holds(self, relation: Relation, sets: Sequence[set[str]]) -> bool:
        # The authors' files ask that Q3 and Q4 partition Q1, which adds N31 to the paper's own definition.
        if len(sets) == 3 and not self._stated and not sets[1] <= sets[0]:
            return False
        return bool(_stands(relation.name, *_sides(sets)))

    def _against_gold(self, lists: Sequence[tuple[str, list[str]]]) -> dict[str, Value]:
        """An abstention recalls nothing, under either protocol, and has no precision."""
        recalls, precisions = [], []
        for question, answer in lists:
            if self._gold.answers.get(question):
                gold, given = self._matcher.sets(self._gold.answers[question], [] if abstains(answer) else answer)
                recalls.append(len(gold & given) / len(gold))
                if given and self._gold.complete:
                    precisions.append(len(gold & given) / len(given))
        return {"recall": _mean(recalls), "precision": _mean(precisions)}


def score_names(relations: Mapping[str, str]) -> dict[str, Value]:
    """The measures of classification."""
    right = {f"right_{key}": name == RELATIONS[key].name for key, name in relations.items()}
    return {"accuracy": _mean(right.values()), **right, **{f"named_{key}": name for key, name in relations.items()}}


def _jaccard(left: set[str], right: set[str]) -> float:
    return len(left & right) / len(left | right) if left or right else 1.0


def _mean(values: Iterable[float]) -> float | None:
    listed = list(values)
    return fmean(listed) if listed else None
