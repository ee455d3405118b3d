"""Quadruples from a graph, with no model."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING

from pydantic import Field

from curate.core.context import Context
from curate.core.family import Job, Proposer
from curate.core.items import Item, Provenance, Rejected
from curate.core.options import InputFile
from curate.errors import InputError
from curate.families.ascb.endpoints import EndpointOptions
from curate.files.canonical import derive_seed
from curate.progress import log

if TYPE_CHECKING:
    from curate.families.ascb.splits import Split
    from curate.graph.store import Graph
    from curate.graph.wordings import Wordings

_SHARE = 0.15
_NAMED = 10
_DEFAULT_COUNT = 100
_SPARE = 10  # times the count, the most base questions to consider for each two relations
_ONE_TO_ONE = 0.75  # objects for each subject. Above it a relation, such as `follows`, only ever singles out one answer


class GraphOptions(EndpointOptions):
    max_share: float | None = Field(
        None,
        gt=0,
        le=1,
        description="The most that one base or splitting relation supplies. By default 15%, while others are as good.",
    )
    never_split_by: tuple[str, ...] = Field(
        ("P140", "P509", "P641", "P734", "P735", "P1064"),
        description="By default parts of names, track gauges, and what includes its like unseen: religions, "
        "causes of death, sports.",
    )
    also_split_by: tuple[str, ...] = Field(
        ("P57", "P1532"),
        description="Relations that seldom take two values. By default directors, and countries in sport.",
    )
    mention_part: bool = Field(
        False,
        description='Let Q1 or Q2 say "including those in Peru". It is stilted, but Q3 then adds no name to count.',
    )
    wordings: InputFile | None = Field(None, description="A YAML file of more wordings, with their plural forms.")


class FromGraph(Proposer[GraphOptions]):
    """Make quadruples from the graph, each with the queries and facts that prove it."""

    kind = "ascb.quadruple"
    options = GraphOptions
    default_count = _DEFAULT_COUNT

    def plan(self, options: GraphOptions, context: Context) -> Iterator[Job]:
        """Does the work too, as what is best to take next depends on what was taken."""
        from curate.families.ascb.phrasing import Names, Phrasing
        from curate.families.ascb.recounting import DoesNotHold, recount
        from curate.families.ascb.splits import Splits
        from curate.families.ascb.spreading import Spread
        from curate.graph.types import Types
        from curate.graph.wordings import load_wordings

        graph, wordings, count = context.graph(), load_wordings(options.wordings), context.count or _DEFAULT_COUNT
        if not graph.counts.labelled:
            raise InputError("The graph has no labels, and questions need names. Give a file of them with --labels.")
        types, endpoint = Types(graph, wordings), options.connect(context)
        finder = Splits(
            graph,
            types,
            wordings,
            options.never_split_by,
            options.also_split_by,
            context.seed,
            recounted=bool(endpoint),
        )
        if not (splits := list(finder.find(_SPARE * count))):
            raise InputError(
                f"The graph has no question that splits. {_lack(graph, finder.splitting)}{_advice(graph, wordings)}"
            )
        if wordings.remark:
            context.note(wordings.remark)
        dull = {id for id, relation in graph.relations.items() if relation.objects > _ONE_TO_ONE * relation.subjects}
        spread = Spread(splits, dull, count, options.max_share or _SHARE, bool(options.max_share), context.seed)
        phrasing = Phrasing(graph, types, wordings, finder.anchors, finder.lifetimes, options.mention_part)
        known = Names(graph.labels, graph.aliases)
        asked = set()
        for found in spread:
            # Both directions of a symmetric relation are worded alike, and may have different answers.
            if (question := phrasing.base_question(found, known)) in asked:
                continue
            split, names, source = found, known, graph.source
            if endpoint:
                base, path = phrasing.predicate(found.base, found), phrasing.path(found)
                try:
                    split, names = recount(endpoint, found, base, path, known)
                    if spread.repeats(split):
                        raise DoesNotHold("on the endpoint, an earlier item has the same answers")
                except DoesNotHold as reason:
                    yield Job(Rejected(str(reason), {"base": found.base, "anchor": found.anchor, "by": found.by}))
                    continue
                source = source | {"counted_on": endpoint.source}
            random = Random(derive_seed(context.seed, split.base, split.anchor, split.by))
            item = Item(self.kind, phrasing.quadruple(split, names, bool(endpoint), random), Provenance(source=source))
            if context.excluded(item):
                continue
            spread.take(split)
            asked.add(question)
            if not endpoint and len(asked) <= count:
                _note_weaknesses(split, graph, wordings, context)
            yield Job(item)
        if spread.capped:
            log.info(
                "These relations have their full share, which `max_share` raises: %s.", _named(graph, spread.capped)
            )
        elif len(asked) < count:
            log.warning("The graph has few questions that split. %s", _lack(graph, finder.splitting))
        if advice := _advice(graph, wordings):
            log.info("%s", advice.strip())


def _note_weaknesses(split: Split, graph: Graph, wordings: Wordings, context: Context) -> None:
    if split.open_ended:
        context.note(
            "To reach the count, some quadruples have a Q1 that may have far more answers in the world than in the "
            "graph. The column `open_ended` marks them. Lower the count, or settle it with the option `endpoint`."
        )
    if split.fine or split.awkward:
        context.note(
            "To reach the count, some quadruples are split by values as fine as towns, or have a vague or ambiguous "
            "name. Their answers are more often on the wrong side. Lower the count, or have people review them."
        )
    if wordings.get(split.by, graph.relations[split.by].label).single_valued is None:
        context.note(
            f"Quadruples assume that {_named(graph, [split.by])} takes one value, as it does in the graph. "
            "Say whether it does with `single_valued` in its wording."
        )


def _lack(graph: Graph, splitting: Sequence[str]) -> str:
    if not splitting:
        return (
            "Answers are divided by a relation that takes one value in the world, as a birthplace does, and it has "
            "none. If one does, give its wording plural forms and `single_valued: true`."
        )
    largest = sorted(splitting, key=lambda id: -graph.relations[id].subjects)[:_NAMED]
    counts = ", ".join(f"{_named(graph, [id])} {graph.relations[id].subjects:,}" for id in largest)
    return (
        "One needs 3 to 100 labelled answers of one type, and for at least half of them a value of one relation that "
        f"is single-valued in the world. Of its {graph.counts.entities:,} entities, this many have one: {counts}."
    )


def _advice(graph: Graph, wordings: Wordings) -> str:
    """Which of the graph's relations cannot be used for lack of plural forms, those with the most facts first."""
    from curate.graph.housekeeping import is_housekeeping

    relations = [r for r in graph.relations.values() if not is_housekeeping(r.id, r.label)]
    lacking = [r.id for r in sorted(relations, key=lambda r: -r.facts) if not wordings.get(r.id, r.label).plural]
    if not lacking:
        return ""
    more = f" and {len(lacking) - _NAMED:,} more" if len(lacking) > _NAMED else ""
    return (
        f" These relations have no wording with plural forms: {_named(graph, lacking[:_NAMED])}{more}. "
        "`curate graph wordings --out FILE` writes a file to fill in."
    )


def _named(graph: Graph, relations: Iterable[str]) -> str:
    return ", ".join(sorted(graph.relations[id].label or id for id in relations))
