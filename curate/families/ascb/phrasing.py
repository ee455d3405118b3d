"""A split as a quadruple: its four questions, and the queries and facts that prove it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from urllib.parse import quote

from curate.families.ascb.contents import Entity, Proof, Quadruple
from curate.families.ascb.splits import Split
from curate.graph import wikidata
from curate.graph.english import PREPOSITIONS, definite, indefinite, plural
from curate.graph.nouns import with_broader
from curate.graph.store import Graph
from curate.graph.types import Types
from curate.graph.wordings import Wordings, fill

_IRI = re.compile(r'[A-Za-z][\w+.-]*://[^\x00-\x20<>"{}|\\^`]+')
_OWN_NAMES = "urn:curate:"

_AGAIN = ("Name the {nouns} {that} {base}.", "List all {nouns} {that} {base}.", "Give me the {nouns} {that} {base}.")
_PARTS = (
    ("Which {nouns} {base} and {part}?", "Which {nouns} {base} but {part}?"),
    ("Of the {nouns} {that} {base}, which ones {part}?",) * 2,
)


@dataclass(frozen=True)
class Names:
    """By entity id."""

    labels: Mapping[str, str]
    aliases: Mapping[str, Sequence[str]]


class Phrasing:
    def __init__(self, graph: Graph, types: Types, wordings: Wordings) -> None:
        self._graph, self._types = graph, types
        self._wordings = {id: wordings.get(id, relation.label) for id, relation in graph.relations.items()}

    def predicate(self, relation: str, split: Split) -> str:
        """A relation's IRI. Among Wikidata's entities, one named `place_of_birth` is Wikidata's property."""
        known = self._wordings[relation].relation if re.fullmatch(r"Q\d+", split.anchor) else relation
        return wikidata.DIRECT + known if re.fullmatch(r"P\d+", known) else iri(relation)

    def base_question(self, split: Split, names: Names) -> str:
        return f"Which {plural(split.noun)} {self._base_phrases(split, names)[0]}?"

    def quadruple(self, split: Split, names: Names, complete: bool, random: Random) -> Quadruple:
        first, second = self._base_phrases(split, names)
        by = self._wordings[split.by].for_subjects(with_broader(split.noun))
        affirmed, denied = (self._filled(form, split.value, names) for form in (by.plural[0], by.plural_negated or ""))
        slots = {"nouns": plural(split.noun), "that": "who" if split.noun == "person" else "that"}
        part, rest = random.choice(_PARTS)
        return Quadruple(
            q1=self.base_question(split, names),
            q2=re.sub(r"\.\.$", ".", random.choice(_AGAIN).format(**slots, base=second)),
            q3=part.format(**slots, base=first, part=affirmed),
            q4=rest.format(**slots, base=first, part=denied),
            proof=self._proof(split, names, complete),
        )

    def _base_phrases(self, split: Split, names: Names) -> list[str]:
        base = self._wordings[split.base].for_subjects(with_broader(split.noun))
        forms = base.plural_inverse if split.inverse else base.plural
        return [self._filled(form, split.anchor, names) for form in (forms[0], forms[-1])]

    def _filled(self, form: str, entity: str, names: Names) -> str:
        name, types = names.labels[entity], self._types.of(entity)
        if " a {o}" in form:
            return fill(form.replace(" a {o}", " {o}"), object=indefinite(name))
        introduced = re.search(r"\bthe(?: \w+)?(?: (\w+))? \{", form)  # as in "belong to the genre {o}"
        if (not introduced or introduced[1] in PREPOSITIONS) and not {"work", "person"} & {*types}:
            name = f"the {name}" if "river" in types and " " not in name else definite(name)
        return fill(form, name, name)

    def _proof(self, split: Split, names: Names, complete: bool) -> Proof:
        anchor, value = iri(split.anchor), iri(split.value)
        base, by = self.predicate(split.base, split), self.predicate(split.by, split)
        if split.inverse:
            pattern, turned = f"<{anchor}> <{base}> ?answer .", f"?answer ^<{base}> <{anchor}> ."
        else:
            pattern, turned = f"?answer <{base}> <{anchor}> .", f"<{anchor}> ^<{base}> ?answer ."
        # Q4 asks for another value, never for the absence of one: a missing fact is not a false one.
        parts = [f"{pattern} ?answer <{by}> ?value . FILTER(?value {test} <{value}>)" for test in ("=", "!=")]
        whole = sorted(split.values, key=names.labels.__getitem__)
        part = [answer for answer in whole if split.values[answer] == split.value]
        rest = [answer for answer in whole if split.values[answer] != split.value]
        facts = [(anchor, base, iri(answer)) if split.inverse else (iri(answer), base, anchor) for answer in whole]
        return Proof(
            queries=tuple(f"SELECT DISTINCT ?answer WHERE {{ {where} }}" for where in (pattern, turned, *parts)),
            answers=tuple(tuple(names.labels[answer] for answer in each) for each in (whole, whole, part, rest)),
            facts=(*facts, *((iri(answer), by, iri(split.values[answer])) for answer in whole)),
            entities=tuple(
                Entity(iri=iri(id), label=names.labels[id], aliases=tuple(sorted(names.aliases.get(id, ()))))
                for id in dict.fromkeys([*whole, split.anchor, split.value])
            ),
            anchor=anchor,
            value=value,
            base_relation=self._relation_name(split.base),
            split_relation=self._relation_name(split.by),
            topic=plural(split.noun),
            complete=complete,
        )

    def _relation_name(self, relation: str) -> str:
        return next(iter(self._wordings[relation].labels), self._graph.relations[relation].label or relation)


def iri(id: str) -> str:
    """The IRI of a graph's entity. A name that is neither Wikidata's nor an IRI gets one of ours."""
    if re.fullmatch(r"Q\d+", id):
        return wikidata.ENTITY + id
    return id if _IRI.fullmatch(id) else _OWN_NAMES + quote(id, safe="")
