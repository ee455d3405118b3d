"""Wikidata's names for things."""

import re

ENTITY = "http://www.wikidata.org/entity/"
DIRECT = "http://www.wikidata.org/prop/direct/"

RDF_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
INSTANCE_OF = "P31"
SUBCLASS_OF = "P279"
PROPERTY_CONSTRAINT = "P2302"
SINGLE_VALUE_CONSTRAINTS = ("Q19474404", "Q52060874")  # single value, single best value
ANY_LANGUAGE = "mul"  # many entities have their one label under this code

LABEL = "http://www.w3.org/2000/01/rdf-schema#label"
ALIAS = "http://www.w3.org/2004/02/skos/core#altLabel"
OTHER_LABELS = (
    "http://www.w3.org/2004/02/skos/core#prefLabel",
    "http://schema.org/name",
    "https://schema.org/name",
    "http://xmlns.com/foaf/0.1/name",
)
UNKNOWN_VALUE = "/.well-known/genid/"  # in the IRI that stands for one

_LONG_FORM = re.compile(r"<?(?:https?://www\.wikidata\.org/(?:entity|prop/direct|wiki)/|wdt?:)([QP]\d+)>?|<(\w+:\S+)>")


def short_id(name: str) -> str:
    """`Q42` for `wd:Q42` or its address. Another address loses its angle brackets, and any other name stays."""
    match = _LONG_FORM.fullmatch(name) if ":" in name else None
    return match[1] or match[2] if match else name


def language_rank(tag: str, language: str) -> int | None:
    """How well text with this language tag suits, from 0 for the best. None if it is in another language."""
    preferred = [language, ANY_LANGUAGE, ""]
    if tag in preferred:
        return preferred.index(tag)
    return len(preferred) if tag.startswith(language + "-") else None


def checked_id(typed: str, letter: str) -> str:
    """An item's (`Q`) or a property's (`P`) id as a user typed it."""
    id = short_id(typed.strip()).upper()
    if not re.fullmatch(rf"{letter}[1-9][0-9]*", id):
        raise ValueError(f"{typed!r} is not a Wikidata id such as {letter}17")
    return id


def checked_language(typed: str) -> str:
    if not re.fullmatch(r"[a-zA-Z]{2,8}(-[a-zA-Z0-9]{1,8})*", typed):
        raise ValueError(f"{typed!r} is not a language code such as en or pt-br")
    return typed.lower()
