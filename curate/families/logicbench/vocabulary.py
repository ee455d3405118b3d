"""The words that the generator uses, by domain."""

import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from curate.core.options import Options
from curate.errors import refuse_newer
from curate.families.logicbench.contents import Text
from curate.files.documents import read_yaml
from curate.files.validation import validate
from curate.logic.fol.english import AUXILIARIES

FORMAT = 1
MIN_PROPERTIES = 7
SHIPPED = "curate:releases/sources/logicbench-vocabulary.yaml"
SHIPPED_FOR_LADDER = "curate:releases/sources/logicbench-hard-vocabulary.yaml"


def predicate_name(phrase: str) -> str:
    return "".join(word[0].upper() + word[1:] for word in re.findall(r"[^\W_]+", phrase))


def term_name(name: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", name.lower().removeprefix("the ")))


def _has_words(text: str) -> str:
    if not term_name(text):
        raise ValueError(f"{text!r} has no letter or digit")
    return text


def _is_verb_phrase(phrase: str) -> str:
    verb = phrase.partition(" ")[0]
    if not (verb in AUXILIARIES or verb.endswith("s")) or re.match(r"\w+ not\b", phrase):
        raise ValueError(f"{phrase!r} must be affirmative and start with a verb, as in 'is late' or 'takes aspirin'")
    return phrase


Name = Annotated[str, AfterValidator(_has_words)]
Phrase = Annotated[str, AfterValidator(_is_verb_phrase)]
Template = Annotated[str, Field(pattern=r"\{\}"), AfterValidator(_is_verb_phrase)]


class Quantity(Options):
    name: Name = Field(description="Its name in formulas, such as `weight in kg`.")
    phrase: Template = Field(description="Such as `weighs {} kg`, where `{}` becomes `at least 70`.")
    values: tuple[Annotated[Decimal, Field(max_digits=20)], ...] = Field(min_length=3)


class Relation(Options):
    verb: Phrase = Field(description="Such as `takes`.")
    noun: Name = Field(description="What its objects are, in the singular, such as `trial drug`.")
    names: tuple[Name, ...] = Field(min_length=1)


class Theme(Options):
    """One sort of thing in one place. Nothing in the real world should tie its properties to each other."""

    setting: Text = Field(description="A sentence that sets the scene.")
    noun: Name = Field(description="In the singular.")
    people: bool = Field(False, description="Say `who` of them, and not `that`.")
    names: tuple[Name, ...] = Field(min_length=3)
    properties: tuple[Phrase, ...] = ()
    series: dict[Template, tuple[Name, ...]] = Field(
        {}, description="More properties: a phrase such as `visits {}`, and what can stand for its `{}`."
    )
    exclusions: tuple[tuple[Phrase, Phrase], ...] = Field((), description="Pairs that nothing has both of.")
    quantities: tuple[Quantity, ...] = ()
    relations: tuple[Relation, ...] = ()

    @property
    def all_properties(self) -> list[str]:
        filled = (phrase.replace("{}", word) for phrase, words in self.series.items() for word in words)
        return [*self.properties, *filled]

    @model_validator(mode="after")
    def _has_enough_properties(self) -> Self:
        if len(self.all_properties) < MIN_PROPERTIES:
            raise ValueError(f"a theme needs at least {MIN_PROPERTIES} properties")
        return self

    @model_validator(mode="after")
    def _gives_each_thing_its_own_symbol(self) -> Self:
        phrases = [*self.all_properties, *(phrase for pair in self.exclusions for phrase in pair)]
        names = [*self.names, *(name for relation in self.relations for name in relation.names)]
        for texts, symbol in ((phrases, predicate_name), (names, term_name)):
            counts = Counter(map(symbol, texts))
            if clashing := [text for text in texts if counts[symbol(text)] > 1]:
                raise ValueError(f"{clashing[0]!r} is given twice, or differs from another only in case or punctuation")
        if taken := [name for name in names if term_name(name) in ("x", "y")]:
            raise ValueError(f"the name {taken[0]!r} would be read as a variable")
        if any(len(set(quantity.values)) < len(quantity.values) for quantity in self.quantities):
            raise ValueError("a quantity has a value twice")
        return self


class Vocabulary(Options):
    format: Literal[1] = 1
    domains: dict[Text, Annotated[tuple[Theme, ...], Field(min_length=1)]] = Field(min_length=1)


def read_versioned(path: Path | str) -> object:
    """One of the family's YAML files, unless a later version wrote it."""
    document = read_yaml(path, tidied=True)
    refuse_newer(path, isinstance(document, dict) and document.get("format"), FORMAT)
    return document


def read_vocabulary(paths: Iterable[Path | str]) -> dict[str, tuple[Theme, ...]]:
    """The themes of each domain. Files that name the same domain add to it."""
    domains: dict[str, tuple[Theme, ...]] = {}
    for path in paths:
        for name, themes in validate(Vocabulary, read_versioned(path), str(path)).domains.items():
            domains[name] = domains.get(name, ()) + themes
    return domains
