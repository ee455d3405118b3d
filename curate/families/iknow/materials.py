"""What knowledge bases are made from: the rules and wordings that survived review, and the graph's entities."""

import pickle
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from curate.core.items import Split
from curate.errors import InputError
from curate.families.iknow.contents import RelationWording, WordedRule
from curate.families.iknow.english import noun_of
from curate.families.iknow.entities import Entities, survey
from curate.families.iknow.rulebook import Rulebook
from curate.files.validation import did_you_mean
from curate.graph.wordings import Restriction, Wordings
from curate.mining.converses import paraphrased_inverses
from curate.mining.settings import MiningSettings

if TYPE_CHECKING:
    from curate.graph.store import Graph
    from curate.graph.traits import Traits

_IMPLIED = MiningSettings(
    templates=("symmetric", "inverse", "subrelation"), min_support=3, min_confidence=0.5, examples=0
)


@dataclass(frozen=True)
class Materials:
    rules: Mapping[Split, list[WordedRule]]
    wordings: Mapping[str, RelationWording]
    traits: "Traits"
    implied: list[str]
    """One-atom rules that a reader may take for granted, such as that marriage is mutual."""
    entities: Entities
    restrictions: Mapping[str, tuple[Restriction, ...]]

    @property
    def single_valued(self) -> frozenset[str]:
        return self.traits.single_valued

    def pack(self) -> bytes:
        """As bytes, which are far cheaper to send to a worker with each job than the objects are. Never stored."""
        return pickle.dumps(self)


@lru_cache(maxsize=1)
def unpack(packed: bytes) -> tuple[Materials, dict[Split, Rulebook]]:
    """The materials, with a rulebook for each split. A worker does this once."""
    found: Materials = pickle.loads(packed)
    return found, {
        split: Rulebook(rules, found.wordings, found.traits, found.implied, found.entities, found.restrictions)
        for split, rules in found.rules.items()
    }


def overrule(traits: "Traits", graph: "Graph", single: Collection[str], multi: Collection[str]) -> "Traits":
    """The traits, corrected by a recipe that names relations by id or label."""
    ids = {relation.label: id for id, relation in graph.relations.items() if relation.label}
    ids |= {id: id for id in graph.relations}
    if unknown := [name for name in (*single, *multi) if name not in ids]:
        raise InputError(f"The graph has no relation {unknown[0]!r}.{did_you_mean(unknown[0], ids)}")
    one, many = {ids[name] for name in single}, {ids[name] for name in multi}
    return replace(traits, single_valued=(traits.single_valued | one) - many, assumed=traits.assumed - one - many)


def gather(
    graph: "Graph",
    rules: Mapping[Split, list[WordedRule]],
    wordings: Mapping[str, RelationWording],
    stated: Wordings,
    traits: "Traits",
) -> Materials:
    """`wordings` has each relation of the rules, and `stated` gives the entities their types."""
    from curate.graph.joins import Joins
    from curate.graph.types import Types
    from curate.mining.miner import mine

    nouns = {noun_of(name) for side in rules.values() for rule in side for name in rule.variables.values()}
    types = Types(graph, stated)
    joins = Joins(graph, types, stated)
    entities = survey(graph, types, joins, sorted(wordings), nouns)
    if not entities.names:
        raise InputError(
            "The graph has no labels for the entities of its rules, and items may show no bare id. "
            "Pass a file of ids and labels with --labels."
        )
    implied = [mined.rule for mined in mine(graph, _IMPLIED)]
    implied += paraphrased_inverses({relation: wording.statements for relation, wording in wordings.items()})
    restrictions = {relation: joins.wording(relation).only_for for relation in wordings}
    return Materials(rules, wordings, traits, list(map(str, implied)), entities, restrictions)
