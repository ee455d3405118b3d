"""The commands as Python functions. These names and their arguments keep working in every later release."""

import inspect
from collections.abc import Sequence
from pathlib import Path

from curate.build import build
from curate.demo import demo
from curate.errors import CurateError, InputError
from curate.evaluation.comparison import compare
from curate.evaluation.forgetting import forget as forget_runs
from curate.evaluation.report import write_report
from curate.evaluation.request import Selection
from curate.evaluation.runner import evaluate, export_prompts
from curate.evaluation.runs import export_run, list_runs, rescore
from curate.evaluation.runs import merge as merge_runs
from curate.families.ascb.recorded import score_recorded as score_ascb
from curate.families.ascb.scoring import Scoring as AscbScoring
from curate.families.iknow.files import export_knowledge_base, read_knowledge_base
from curate.families.logicbench.arguments import check_logic
from curate.files.argument_types import checked
from curate.files.arguments import Paths
from curate.graph import fetch, sources, store
from curate.graph.endpoint import Endpoint
from curate.graph.settings import EndpointSettings, SliceSettings
from curate.graph.skeleton import write_wordings
from curate.graph.sources import Selection as GraphFilter
from curate.graph.store import Graph
from curate.llm.settings import ModelSettings
from curate.logic.mln.solver import solve as solve_knowledge_base
from curate.logic.rules import Rule, parse_rule
from curate.mining import confirming
from curate.mining.miner import mine, score_rules
from curate.mining.pruning import prune
from curate.mining.settings import MiningSettings, Resources
from curate.mining.table import read_rules, write_rules
from curate.propose.session import import_files, propose
from curate.release.anonymous import anonymise
from curate.release.audit import audit_release
from curate.release.diff import diff_releases
from curate.release.explain import explain
from curate.release.gates import GateError
from curate.release.overlap import overlap as release_overlap
from curate.release.publish import publish
from curate.release.verify import verify_release
from curate.review.client import invite as review_invite
from curate.review.pull import pull as review_pull
from curate.review.push import push as review_push
from curate.review.qualify import qualify as review_qualify
from curate.review.server import serve as review_serve
from curate.review.status import status as review_status
from curate.revise.selecting import select as select_release
from curate.revise.twinning import twin as twin_release
from curate.stream import stream
from curate.training.export import export_training_data, training_data
from curate.training.loco import train_loco
from curate.training.rewards import reward, score_reply
from curate.training.settings import LocoSettings
from curate.workspace.applying import apply_items
from curate.workspace.catalogue import (
    ItemFilter,
    edit_item,
    export_items,
    item_stats,
    list_drafts,
    list_items,
    reject_item,
    show_item,
)
from curate.workspace.releases import OpenedRelease as Release
from curate.workspace.releases import open_release
from curate.workspace.store import Workspace
from curate.workspace.verdicts import Policy

__all__ = [
    "AscbScoring", "CurateError", "EndpointSettings", "GateError", "Graph", "GraphFilter", "InputError", "ItemFilter",
    "LocoSettings", "MiningSettings", "ModelSettings", "Policy", "Release", "Resources", "Rule", "Selection",
    "SliceSettings", "add_graph", "anonymise", "apply_items", "audit_release", "build", "check_logic", "compare",
    "confirm_rules", "current_graph", "demo", "diff_releases", "edit_item", "evaluate", "explain", "export_items",
    "export_knowledge_base", "export_prompts", "export_run", "export_training_data", "fetch_graph", "forget_runs",
    "import_files", "item_stats", "list_drafts", "list_items", "list_runs", "merge_runs", "mine", "open_release",
    "parse_rule", "propose", "prune", "publish", "read_knowledge_base", "read_rules", "reject_item", "release_overlap",
    "rescore", "review_invite", "review_pull", "review_push", "review_qualify", "review_serve", "review_status",
    "reward", "score_ascb", "score_reply", "score_rules", "select_release", "show_item", "solve_knowledge_base",
    "stream", "train_loco", "training_data", "twin_release", "verify_release", "write_report", "write_rules",
    "write_wordings",
]  # fmt: skip


def _graphs(workspace: Path | str | None) -> Path:
    with Workspace(workspace) as opened:
        return opened.graphs


def add_graph(
    *files: Path | str,
    labels: Paths | None = None,
    keep: GraphFilter | None = None,
    memory_limit: str | None = None,
    workspace: Path | str | None = None,
    workers: int = 1,
) -> Graph:
    """Store the graph that the files make together, and make it the current one."""
    return sources.load_graph(files, labels, _graphs(workspace), keep, memory_limit, workers)


def fetch_graph(
    settings: SliceSettings, *, memory_limit: str | None = None, workspace: Path | str | None = None
) -> Graph:
    """Fetch a slice from a SPARQL endpoint, and make it the current graph."""
    return fetch.fetch_graph(settings, _graphs(workspace), memory_limit)


def current_graph(*, workspace: Path | str | None = None) -> Graph:
    """The graph that was last added or fetched."""
    return store.current_graph(_graphs(workspace))


def confirm_rules(
    rules: Sequence[Rule],
    endpoint: EndpointSettings,
    *,
    pairs: int = 10_000,
    count_reflexive: bool = False,
    workspace: Path | str | None = None,
) -> dict[Rule, confirming.Confirmation]:
    """Count rules again on an endpoint, up to so many pairs each."""
    return confirming.confirm(Endpoint(endpoint, _graphs(workspace)), rules, pairs, count_reflexive)


# Every function refuses an argument of the wrong type. The rewards check their own, since they must be quick.
for _name in set(__all__) - {"reward", "score_reply"}:
    if inspect.isfunction(_function := globals()[_name]):
        globals()[_name] = checked(_function, __name__, _name)
