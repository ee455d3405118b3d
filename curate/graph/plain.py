"""Plain English for a relation that has no wording, from its name alone.

A name is read as a verb, a predicate or a noun only where its words show which it is. Any other name is quoted, which
is dull but always grammatical.
"""

import re
from itertools import groupby, pairwise
from typing import NamedTuple

from curate.graph.english import PREPOSITIONS, indefinite, parted

_VERBS = """
    acquire act activate adjoin admire advise affect analyse analyze appear apply assess attack attend belong bind block
    border bring build buy call carry cause cite coach collaborate come compete complicate compose connect consist
    consume contain contribute control cooperate correlate create cross deal decrease define depend depict derive
    describe design develop diagnose die direct discover disrupt distribute eat edit employ enable encode end entail
    exhibit export express extend feature flow follow fund govern graduate happen hate hold implement imply import
    include increase indicate induce influence inhibit inspire interact interconnect invent invest involve know lead lie
    like link live love make manage manufacture measure meet mention move occur operate oppose originate overlap own
    participate perform play practice practise precede prevent produce provide publish read receive refer regulate
    replace report represent require resemble reside run sell serve share speak sponsor start study succeed supervise
    supply support surround take target teach touch trade train treat use visit win work write"""
_IRREGULAR_PASTS = {
    **{"bought": "buy", "built": "build", "founded": "found", "led": "lead", "met": "meet", "spoke": "speak"},
    **{"starred": "star", "taught": "teach", "took": "take", "won": "win", "wrote": "write"},
}
# Before a preposition, these are things that the subject did ("acted in"), and not states that it is in ("located in").
_DONE = re.compile(
    "acted|appeared|collaborated|competed|contributed|died|graduated|happened|invested|lived|moved|originated|"
    "participated|performed|played|served|starred|studied|worked"
)
_STATE = re.compile(
    r"\w+[^e]ed|born|made|held|known|written|built|found|said|given|set|shown|spoken|taught|part|next|close|near|"
    "different|present|indigenous|native|adjacent|similar|equivalent|opposite|responsible|famous|active|available"
)
_NO_SINGULAR_NOUN = re.compile(rf"(?!part$|family$)(\w*[^su]s|people|children|\w+ly|{_STATE.pattern})")
_FREEBASE = re.compile(r"(/\w+){2,}(\.(/\w+)+)?")


class Forms(NamedTuple):
    statement: str
    negated: str
    question: str


def _inflected(verb: str, ending: str) -> str:
    """`carries` or `carried` for `carry`."""
    if re.search(r"[^aeiou]y$", verb):
        return f"{verb[:-1]}ie{ending}"
    needs_e = not verb.endswith("e") and (ending == "d" or re.search(r"(s|x|ch|sh)$", verb))
    return f"{verb}e{ending}" if needs_e else verb + ending


_PRESENT = {_inflected(verb, "s"): verb for verb in _VERBS.split()} | {"has": "have"}
_PAST = {_inflected(verb, "d"): verb for verb in _VERBS.split()} | _IRREGULAR_PASTS


def spaced(name: str) -> str:
    """`place_of_birth`, `placeOfBirth` or an IRI that ends in either, as plain words."""
    if "://" in name:
        name = re.split(r"[/#]", name.rstrip("/#"))[-1]
    if " " not in name:
        name = parted(name)
    return " ".join(re.sub(r"[_{}]", " ", name).split())


def plain_forms(relation: str, label: str | None = None) -> Forms:
    """Templates in which `{s}` stands for the subject and `{o}` for the object."""
    if _FREEBASE.fullmatch(relation) and _is_made_from(label, relation):
        return _from_path(relation)
    name = " ".join(re.sub(r"[\[\]]", " ", spaced(label or relation)).split())
    name = re.sub(r"^\w+:(?=\w)", "", name)  # a namespace, as in dbo:genre
    return _from_words(name.lower() if name.isupper() and not re.search(r"\d", name) else name) or _quoted(name)


def _is_made_from(label: str | None, path: str) -> bool:
    return not label or re.findall("[a-z0-9]+", label.lower()) == re.findall("[a-z0-9]+", path.lower())


def _from_path(path: str) -> Forms:
    """Freebase's `/domain/type/property`, or two of them joined by a dot, where the second has little meaning alone."""
    steps = [[spaced(part.removesuffix("_s")) for part in step.split("/")] for step in path.split(".")]
    name = ": ".join(word for word, _ in groupby([steps[0][-2], *(step[-1] for step in steps)]))
    return (len(steps) == 1 and _from_words(steps[0][-1])) or _quoted(name)


def _from_words(name: str) -> Forms | None:
    words = name.lower().split()
    if not words or not all(re.fullmatch(r"[^\W\d][\w'’-]*", word) for word in words) or re.search(r"\d", words[0]):
        return None
    first, rest, last = words[0], name.partition(" ")[2], words[-1]
    if words in (["isa"], ["is", "a"]):
        return _predicate("a kind of")
    if first in ("is", "was") and rest:
        return _described(rest, first)
    if first == "has" and rest:
        return _perfect(rest) if words[1] in _PAST else _noun(rest)
    verb = first.removeprefix("co-")
    prefix = first.removesuffix(verb)
    takes_object = len(words) == 1 or last in PREPOSITIONS or last in ("out", "up")
    if verb in _PRESENT and takes_object:
        return _verb(f"{first} {rest}", "does", f"{prefix}{_PRESENT[verb]} {rest}")
    if verb in _PAST and (len(words) == 1 or (_DONE.fullmatch(verb) and takes_object and last != "by")):
        return _verb(f"{first} {rest}", "did", f"{prefix}{_PAST[verb]} {rest}")
    return _described(name, "is") if last in PREPOSITIONS else _noun(name)


def _described(name: str, be: str) -> Forms | None:
    """What can follow "is": "located in", "conceptually related to", "officer of"."""
    *before, last = name.lower().split()
    if last not in PREPOSITIONS:
        return None
    first = next((word for word in before if not word.endswith("ly")), last)
    if first in (*PREPOSITIONS, "a", "an", "the") or _STATE.fullmatch(first):
        return _predicate(name, be)
    return _predicate(indefinite(name), be) if last == "of" and before and _is_noun(before) else None


def _is_noun(words: list[str]) -> bool:
    """Whether the words look like a singular noun phrase, whose head comes before any preposition."""
    head = next((word for word, after in pairwise(words) if after in PREPOSITIONS), words[-1])
    opens_badly = words[0] in PREPOSITIONS or words[0] in _PRESENT or words[0] in _PAST
    is_clause = words[-1] in PREPOSITIONS or not {"has", "is", "was", "are", "were"}.isdisjoint(words)
    return not (opens_badly or is_clause or _NO_SINGULAR_NOUN.fullmatch(head))


def _noun(name: str) -> Forms | None:
    if not _is_noun(name.lower().split()):
        return None
    return Forms(
        f"{{s}} has the {name} {{o}}", f"{{s}} does not have the {name} {{o}}", f"Which {name} does {{s}} have?"
    )


def _verb(finite: str, do: str, bare: str) -> Forms:
    finite, bare = finite.strip(), bare.strip()
    return Forms(f"{{s}} {finite} {{o}}", f"{{s}} {do} not {bare} {{o}}", f"What {do} {{s}} {bare}?")


def _perfect(rest: str) -> Forms | None:
    """As in "has visited". After "has won", a word such as "prize" would need an article."""
    if " " in rest and rest.split()[-1] not in PREPOSITIONS:
        return None
    return Forms(f"{{s}} has {rest} {{o}}", f"{{s}} has not {rest} {{o}}", f"What has {{s}} {rest}?")


def _predicate(name: str, be: str = "is") -> Forms:
    return Forms(f"{{s}} {be} {name} {{o}}", f"{{s}} {be} not {name} {{o}}", f"What {be} {{s}} {name}?")


def _quoted(name: str) -> Forms:
    return _predicate(f'linked by the relation "{name}" to')
