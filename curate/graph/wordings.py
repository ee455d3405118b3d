"""English for relations: the shipped wordings of common Wikidata properties, and a fallback for any other."""

import re
from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, field_validator, model_validator

from curate.files.documents import read_yaml
from curate.files.shipped import shipped
from curate.files.validation import validate
from curate.graph.nouns import spelled
from curate.graph.plain import plain_forms, spaced

NEUTRAL_NOUN = "entity"

_SLOT = re.compile(r"\{([so])\}")


def fill(template: str, subject: str = "", object: str = "") -> str:
    """The template with `{s}` and `{o}` replaced. Braces in the names stay text."""
    return _SLOT.sub(lambda slot: subject if slot[1] == "s" else object, template)


class PluralForms(BaseModel):
    """Plural forms for subjects of some types, where the usual ones read badly: events are not "in" a country."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    types: tuple[str, ...] = Field(min_length=1)
    plural: tuple[str, ...] = Field(min_length=1)
    plural_negated: str


class Restriction(BaseModel):
    """Statements and questions that suit only subjects of some types: an event "is held in" a country."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    types: tuple[Annotated[str, AfterValidator(spelled)], ...] = Field(min_length=1)
    templates: tuple[str, ...] = Field(min_length=1)


class Wording(BaseModel):
    """How one relation is said. `{s}` stands for its subject and `{o}` for its object."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    relation: str = Field(description="The relation's id, such as P19.")
    labels: tuple[str, ...] = Field((), description="Other names by which a graph may call it.")
    subject_noun: str = NEUTRAL_NOUN
    object_noun: str = NEUTRAL_NOUN
    odd_for: tuple[str, ...] = Field((), description="Types of subject of which the statements make no sense.")
    joins: tuple[tuple[str, str], ...] = Field(
        (), description="The only kinds of subject and object that the statements suit, where two nouns cannot say."
    )
    loose: bool = Field(False, description="Whether it is too loose a link for anything else to follow from it.")
    single_valued: bool | Literal["usually"] | tuple[str, ...] | None = Field(
        None,
        description="Whether a subject has at most one object in the world, or the types of subject that do. "
        "Left out, the graph's counts decide.",
    )
    both_ways: Literal["always", "never"] | None = Field(None, description="Whether it is symmetric or asymmetric.")
    above: str | None = Field(None, description="The name of an order in which the subject is above the object.")
    below: str | None = Field(None, description="Likewise, below. Relations of one order never form a circle.")
    few: tuple[Literal["subjects", "objects"], ...] = Field(
        (), description="What is few in the world: the subjects of one object, or the objects of one subject."
    )
    statements: tuple[str, ...] = Field(
        min_length=1, description="Clauses with no capital or full stop. The first is the one used inside rules."
    )
    only_for: tuple[Restriction, ...] = ()
    negated: str = Field(description="The denial of the first statement.")
    questions: tuple[str, ...] = Field(min_length=1, description="Whole questions that ask for the object of {s}.")
    plural: tuple[str, ...] = Field((), description="What several subjects do: 'were born in {o}'.")
    plural_negated: str | None = Field(None, description="The denial of the first plural form.")
    plural_inverse: tuple[str, ...] = Field((), description="What several objects do: 'acted in {s}'.")
    plural_by_type: tuple[PluralForms, ...] = ()

    @field_validator("subject_noun", "object_noun")
    @classmethod
    def _spelled_as_types_are(cls, noun: str) -> str:
        return spelled(noun)

    @field_validator("odd_for", "single_valued")
    @classmethod
    def _each_spelled_as_types_are(cls, nouns: object) -> object:
        return tuple(map(spelled, nouns)) if isinstance(nouns, tuple) else nouns

    @field_validator("joins")
    @classmethod
    def _pairs_spelled_as_types_are(cls, pairs: tuple[tuple[str, str], ...]) -> tuple[tuple[str, str], ...]:
        return tuple((spelled(subject), spelled(object_)) for subject, object_ in pairs)

    @model_validator(mode="after")
    def _has_its_slots(self) -> Self:
        plurals = [*self.plural, *([self.plural_negated] if self.plural_negated else [])]
        plurals += [form for forms in self.plural_by_type for form in (*forms.plural, forms.plural_negated)]
        for templates, slots in (
            ((*self.statements, self.negated), ["o", "s"]),
            ((*self.questions, *self.plural_inverse), ["s"]),
            (plurals, ["o"]),
        ):
            for template in templates:
                if sorted(_SLOT.findall(template)) != slots:
                    wanted = " and ".join(f"one {{{slot}}}" for slot in slots)
                    raise ValueError(f"{template!r} must have {wanted}, and no other slot")
        return self

    @model_validator(mode="after")
    def _restricts_its_own_paraphrases(self) -> Self:
        for template in (template for each in self.only_for for template in each.templates):
            if template not in (*self.statements, *self.questions):
                raise ValueError(f"only_for names {template!r}, which is none of its statements and questions")
        return self

    @model_validator(mode="after")
    def _has_one_direction(self) -> Self:
        if sum([self.both_ways == "always", bool(self.above), bool(self.below)]) > 1:
            raise ValueError("give only one of `above`, `below` and `both_ways: always`")
        return self

    def for_subjects(self, types: Collection[str]) -> Self:
        """This wording, with the plural forms that suit subjects of these types."""
        for forms in self.plural_by_type:
            if any(noun in types for noun in forms.types):
                return self.model_copy(update=forms.model_dump(exclude={"types"}))
        return self


class _WordingFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    written_by: str | None = None
    wordings: list[Wording]


class Wordings:
    """Wordings by relation id or label. Of two for one relation, the later wins."""

    def __init__(self, wordings: Iterable[Wording], remark: str | None = None) -> None:
        self.remark = remark
        """What a dataset's card must say of them."""
        self.all = tuple(wordings)
        self.nouns = frozenset(noun for each in self.all for noun in (each.subject_noun, each.object_noun))
        latest = {each.relation: each for each in self.all}
        self._by_name = {
            _key(name): latest[each.relation] for each in self.all for name in (*each.labels, each.relation)
        }

    def find(self, relation: str, label: str | None = None) -> Wording | None:
        """The wording written for this id or, failing that, this label. Case and punctuation do not matter."""
        return self._by_name.get(_key(relation)) or self._by_name.get(_key(label or ""))

    def get(self, relation: str, label: str | None = None) -> Wording:
        """The written wording, or else the fallback."""
        return self.find(relation, label) or fallback(relation, label)

    def is_plain(self, relation: str, label: str | None = None) -> bool:
        """Whether it has only the fallback, which an entry of a skeleton is too until someone edits it."""
        found, plain = self.get(relation, label), fallback(relation, label)
        return found.statements == plain.statements and not found.plural


def load_wordings(extra: Path | str | None = None) -> Wordings:
    """The shipped wordings, overridden by those of the YAML file `extra`."""
    if extra is None:
        return _shipped()
    own, written_by = read_wordings(extra)
    remark = f"The wordings of {Path(extra).name} are model-written." if written_by == "model" else None
    return Wordings([*_shipped().all, *own], remark)


def wording_for(relation: str, label: str | None = None) -> Wording:
    """The shipped wording of a relation, by id or label, or else the fallback."""
    return _shipped().get(relation, label)


def fallback(relation: str, label: str | None = None) -> Wording:
    """A plain wording made from the relation's name.

    It has no plural forms, since a question for a list needs to know what kind of thing is listed.
    """
    statement, negated, question = plain_forms(relation, label)
    return Wording(relation=relation, statements=(statement,), negated=negated, questions=(question,))


def _key(name: str) -> str:
    return " ".join(re.findall(r"\w+", spaced(name).casefold()))


def read_wordings(path: Path | str) -> tuple[list[Wording], str | None]:
    """A file's wordings, and who it says wrote them."""
    file = validate(_WordingFile, read_yaml(path, tidied=True), str(path))
    return file.wordings, file.written_by


@cache
def _shipped() -> Wordings:
    files = sorted(shipped("releases", "sources", "wordings").glob("*.yaml"))
    return Wordings(wording for file in files for wording in read_wordings(file)[0])
