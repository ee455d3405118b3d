"""Quadruples from a graph, with no model."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from pydantic import Field

from curate.core.context import Context
from curate.core.family import Job, Proposer
from curate.core.items import Item, Provenance, Rejected
from curate.core.options import InputFile
from curate.errors import InputError
from curate.families.ascb.endpoints import EndpointOptions
from curate.files.canonical import derive_seed
from curate.progress import log

_DEFAULT_COUNT = 100
_SPARE = 10  # times the count, the most base questions to consider for each two relations
_ONE_TO_ONE = 0.75  # objects for each subject. Above it a relation, such as `follows`, only ever singles out one answer


class GraphOptions(EndpointOptions):
    max_share: float = Field(0.15, gt=0, le=1, description="The most that one base or splitting relation supplies.")
    never_split_by: tuple[str, ...] = Field(
        ("P140", "P641", "P734", "P735"),
        description="By default religions and sports, which include each other unseen, and parts of names.",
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
        from curate.families.ascb.splits import find_splits
        from curate.families.ascb.spreading import Spread
        from curate.graph.types import Types
        from curate.graph.wordings import load_wordings

        graph, wordings, count = context.graph(), load_wordings(options.wordings), context.count or _DEFAULT_COUNT
        if not graph.counts.labelled:
            raise InputError("The graph has no labels, and questions need names. Give a file of them with --labels.")
        types, endpoint = Types(graph, wordings), options.connect(context)
        splits = list(find_splits(graph, types, wordings, options.never_split_by, context.seed, _SPARE * count))
        if not splits:
            raise InputError(
                "The graph has no question that splits. That takes 3 to 100 labelled answers of one type, each with "
                "one value of a single-valued relation, and wordings with plural forms for both relations."
            )
        dull = {id for id, relation in graph.relations.items() if relation.objects > _ONE_TO_ONE * relation.subjects}
        spread = Spread(splits, dull, count, options.max_share, context.seed)
        phrasing, known = Phrasing(graph, types, wordings), Names(graph.labels, graph.aliases)
        asked = set()
        for number, found in enumerate(spread):
            # Both directions of a symmetric relation are worded alike, and may have different answers.
            if (question := phrasing.base_question(found, known)) in asked:
                continue
            split, names, source = found, known, graph.source
            if endpoint:
                predicates = phrasing.predicate(found.base, found), phrasing.predicate(found.by, found)
                try:
                    split, names = recount(endpoint, found, *predicates, known)
                    if spread.repeats(split):
                        raise DoesNotHold("on the endpoint, an earlier item has the same answers")
                except DoesNotHold as reason:
                    yield Job(Rejected(str(reason), {"base": found.base, "anchor": found.anchor, "by": found.by}))
                    continue
                source = source | {"counted_on": endpoint.source}
            spread.take(split)
            asked.add(question)
            quadruple = phrasing.quadruple(split, names, bool(endpoint), Random(derive_seed(context.seed, number)))
            yield Job(Item(self.kind, quadruple, Provenance(source=source)))
        if spread.capped:
            capped = ", ".join(sorted(graph.relations[id].label or id for id in spread.capped))
            log.info("These relations have their full share, which `max_share` raises: %s.", capped)
