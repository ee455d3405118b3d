"""What the three kinds of item hold."""

from typing import Literal

from pydantic import Field

from curate.core.items import Content
from curate.logic.mln.model import Fact, KnowledgeBase

RULE, WORDING, CASE = "iknow.rule", "iknow.wording", "iknow.knowledge-base"

Weighting = Literal["equal", "polarised", "random"]
Conflict = Literal["conflict", "consistent"]
Names = Literal["real", "invented"]


class WordedRule(Content):
    """A rule and its English."""

    rule: str = Field(description="The symbolic form, as in rules.tsv.")
    text: str = Field(description="One sentence, in which each variable appears as its placeholder in brackets.")
    variables: dict[str, str] = Field(description="Each variable's placeholder: its type, and a letter if need be.")
    relations: dict[str, str] = Field(description="The label of each relation in the rule.")


class RelationWording(Content):
    """How the facts of one relation are stated and asked for. `{s}` is the subject and `{o}` the object."""

    relation: str
    label: str
    statements: tuple[str, ...] = Field(
        min_length=1, description="Clauses with no capital or full stop. Rules use the first."
    )
    negated: str = Field(description="The denial of the first statement.")
    questions: tuple[str, ...] = Field(min_length=1, description="Whole questions that ask for the object of {s}.")


class RulePhrasing(Content):
    variables: dict[str, str]
    text: str | None = Field(None, description="Absent where the English is put together from the wordings.")


class Phrasing(Content):
    """All that is needed to write a knowledge base in English, so that a verifier can write it again."""

    rules: tuple[RulePhrasing, ...]
    wordings: tuple[RelationWording, ...]
    statements: tuple[int, ...] = Field(description="Which statement says each known fact, then each new fact.")
    question: int
    with_article: tuple[str, ...] = Field(description="The names that take 'the' inside a sentence.")
    value_nouns: dict[str, str] | None = Field(
        None, description="What a relation's constraint calls its one object, where that is not [Y]."
    )
    restricted: tuple[str, ...] | None = Field(
        None,
        description="The relations with statements that do not suit all their subjects. A twin keeps those chosen.",
    )


class Variant(Content):
    facts_per_relation: int | None = Field(None, ge=1, description="Absent where the facts are not padded to a size.")
    weighting: Weighting
    conflict: Conflict
    names: Names


class Labels(Content):
    """The gold labels, and the record that wrong answers are diagnosed from."""

    answer: str
    rectification: tuple[Fact, ...]
    margin: float
    depth: int
    rivals: tuple[str, ...]
    rule_answers: tuple[tuple[str, ...], ...]


class Case(Content):
    """A knowledge base with its English and its labels."""

    kb: KnowledgeBase
    phrasing: Phrasing
    variant: Variant
    labels: Labels
    rung: int | None = Field(None, ge=1, description="Its rung on a ladder, of which 1 is the lowest.")
