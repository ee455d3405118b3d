"""All of `curate mine`: find the graph, mine or measure, prune, confirm, and write the table."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from curate.errors import InputError
from curate.files.tables import check_table_name
from curate.graph.settings import EndpointSettings, SliceSettings
from curate.graph.sources import load_graph
from curate.graph.store import Graph, current_graph
from curate.logic.rules import Rule
from curate.mining.measures import MinedRule
from curate.mining.miner import mine, score_rules
from curate.mining.settings import MiningSettings, Resources
from curate.mining.table import read_rules, write_rules

if TYPE_CHECKING:  # the endpoint's libraries are slow to import
    from curate.graph.endpoint import Endpoint
    from curate.mining.confirming import Confirmation


@dataclass(frozen=True)
class Request:
    """The graph is that of `sources`, or else a slice where `remote` names an endpoint, or else the current one."""

    sources: Sequence[Path] = ()
    labels: Sequence[Path] = ()
    remote: SliceSettings = field(default_factory=SliceSettings)
    settings: MiningSettings = field(default_factory=MiningSettings)
    resources: Resources = field(default_factory=Resources)
    rules: Path | None = None  # a table whose rules are measured, in place of mining
    prune: bool = False
    confirm: int = 0  # how many of the best rules to count again on the endpoint
    confirm_pairs: int = 10_000
    out: Path | None = None

    def __post_init__(self) -> None:
        if self.out:
            check_table_name(self.out)
            if self.out.resolve() in [path.resolve() for path in [*self.sources, *self.labels]]:
                raise InputError(f"--out would overwrite {self.out}, which is part of the graph.")
        if self.labels and not self.sources:
            raise InputError("--labels goes with files of facts. Name those too.")
        unused = self.remote.model_fields_set - set(EndpointSettings.model_fields if self.confirm else ["contact"])
        if unused and not self.fetches:
            raise InputError(
                f"--{min(unused).replace('_', '-')} is for fetching a slice, which takes --endpoint and no files. "
                "To filter files, use `curate graph add`."
            )

    @property
    def endpoint(self) -> str | None:
        return self.remote.endpoint if "endpoint" in self.remote.model_fields_set else None

    @property
    def fetches(self) -> bool:
        return self.endpoint is not None and not self.sources


@dataclass(frozen=True)
class Outcome:
    graph: Graph
    rules: list[MinedRule]
    confirmed: Mapping[Rule, Confirmation] | None


def run_request(request: Request, store: Path) -> Outcome:
    settings, resources = request.settings, request.resources
    given = read_rules(request.rules) if request.rules else None
    graph = _graph(request, store)
    endpoint = _endpoint(request, graph) if request.confirm else None
    found = score_rules(graph, given, settings, resources) if given else mine(graph, settings, resources)
    if request.prune:
        from curate.mining.pruning import prune

        found = prune(graph, found, resources)
    if request.out:  # now, in case the endpoint fails
        write_rules(request.out, graph, found)
    confirmed = None
    if endpoint:
        from curate.mining.confirming import confirm

        best = [mined.rule for mined in found[: request.confirm]]
        confirmed = confirm(endpoint, best, request.confirm_pairs, settings.count_reflexive)
        if request.out:
            write_rules(request.out, graph, found, confirmed)
    return Outcome(graph, found, confirmed)


def _graph(request: Request, store: Path) -> Graph:
    memory = f"{request.resources.memory_limit:d}B"
    if request.fetches:
        from curate.graph.fetch import fetch_graph

        return fetch_graph(request.remote, store, memory)
    if request.sources:
        return load_graph(request.sources, request.labels, store, None, memory, request.resources.cores)
    return current_graph(store)


def _endpoint(request: Request, graph: Graph) -> Endpoint:
    """The one that was named, or else the one that the graph came from."""
    from curate.graph.endpoint import Endpoint

    if not (url := request.endpoint or graph.source.get("endpoint")):
        raise InputError("This graph came from files, so --confirm needs an --endpoint, and those files named again.")
    refresh = request.remote.refresh and not request.fetches  # a fetch has just done so
    return Endpoint(
        EndpointSettings(endpoint=url, contact=request.remote.contact, refresh=refresh), graph.folder.parent
    )
