"""Running a recipe, from its sources to a verified release."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import pyarrow as pa

from curate.core.manifest import Version
from curate.core.options import Options
from curate.core.release import column
from curate.core.tasks import Table
from curate.errors import CurateError, InputError
from curate.files.arguments import Paths, paths
from curate.files.documents import read_yaml
from curate.files.shipped import shipped
from curate.files.validation import validate
from curate.llm.settings import ModelSettings
from curate.llm.usage import Usage
from curate.progress import log
from curate.propose.exclusion import Exclusion
from curate.propose.rebuild import Rebuild
from curate.propose.rounds import model_source
from curate.propose.session import Chosen, Session
from curate.release.assembly import Material, describe, write_data
from curate.release.audit import check_bounds, measure_release
from curate.release.diff import refuse_early
from curate.release.harness import task_files
from curate.release.licenses import check_license
from curate.release.privacy import Privacy
from curate.release.staging import put_in_place, refuse_other_version, staged
from curate.release.statements import missing
from curate.review.step import settle
from curate.review.summary import VERDICT_COLUMNS, summary
from curate.workers import Workers, run_async
from curate.workspace.funnel import Proposal
from curate.workspace.overrides import with_count, with_options
from curate.workspace.plan import Plan, PlannedStep, make_plan
from curate.workspace.recipe import GraphSources, Recipe, find_recipe, one_or_several, parse_recipe
from curate.workspace.releases import OpenedRelease, open_release
from curate.workspace.store import Workspace, workspace_folder


class _Flags(Options):
    """Checked apart from the recipe, so that an error does not blame its file."""

    version: Version | None


@dataclass(frozen=True)
class Built:
    status: Literal["released", "waiting", "dry-run"]
    """`waiting` means that a step's items are with the reviewers, or that its prompts were exported."""
    usage: Usage
    funnel: list[dict[str, Any]]
    advice: str = ""
    """What to do about what is waiting."""
    folder: Path | None = None
    fingerprint: str | None = None
    rows: dict[str, dict[str, int]] = field(default_factory=dict)
    """By config and split."""
    baselines: Sequence[Table] = ()
    prompts: int = 0
    """How many were exported."""
    audit: Sequence[Table] = ()
    """The shortcuts' scores."""


def build(
    recipe: Path | str | Mapping[str, Any],
    *,
    graph: Paths = (),
    labels: Paths | None = None,
    count: int | None = None,
    seed: int | None = None,
    model: str | None = None,
    out: Path | str | None = None,
    replace: bool = False,
    version: str | None = None,
    previous: Path | str | None = None,
    allow_unreviewed: bool = False,
    settings: ModelSettings | None = None,
    workspace: Path | str | None = None,
    workers: int = 1,
    export_prompts: Path | str | None = None,
    replies: Paths = (),
    options: Mapping[str, Any] | None = None,
    exclude: Paths = (),
    fresh: bool = False,
) -> Built:
    """Run a recipe, given by path, by name or as a dict. The arguments up to `model`, and `version`, override its keys.

    `options` sets the steps' options, as `--set` does. No item overlaps one of the releases in `exclude`.
    A rebuild keeps the items that are still valid, from the workspace or from `previous`, unless `fresh`.
    It can be stopped at any point, and goes on from there when it is run again.
    """
    overrides = {"seed": seed, "model": model, "version": checked_version(version)}
    path, read = load_recipe(
        recipe, {key: value for key, value in overrides.items() if value is not None}, graph, labels
    )
    plan = make_plan(with_options(read if count is None else with_count(read, count), options or {}), path)
    check_bounds(plan.recipe.audit, plan.tasks())
    name = "-".join(filter(None, (plan.recipe.name, plan.recipe.version)))
    folder = Path(out) if out else workspace_folder(workspace) / "releases" / name
    if workspace_folder(workspace).resolve().is_relative_to(folder.resolve()):
        raise InputError(f"The workspace is inside {folder}, where the release would go. Name another with --out.")
    check_license(plan.recipe.license)
    last = open_release(previous) if previous else None
    refuse_early(plan, last)
    refuse_other_version(folder, plan.recipe.version)
    exclusion = Exclusion([open_release(each) for each in paths(exclude)])
    calls = settings or ModelSettings()

    with (
        Workspace(workspace) as opened,
        Workers(workers) as pool,
        model_source(calls, opened.calls, export_prompts, replies) as models,
    ):
        chosen = Chosen(opened)
        rebuild = Rebuild(last, list(plan.recipe.steps) if fresh else [])
        session = Session(opened, plan.recipe, models, pool, chosen, exclusion, rebuild)
        proposals, advice = run_async(_run_steps(session, plan, chosen))
        usage, funnel = session.models.usage, [proposal.funnel() for proposal in proposals]
        prompts, next_round = session.round(proposals[-1])
        advice = advice or next_round
        if advice or calls.dry_run:
            return Built("waiting" if advice else "dry-run", usage, funnel, advice, prompts=prompts)

        reviews = summary(opened, [id for proposal in proposals for id in proposal.met])
        if reviews.undecided:
            log.warning("Items that this build uses and that still wait for a verdict: %s.", f"{reviews.undecided:,}")
        verdicts = (_verdict_schema(), reviews.verdicts) if plan.recipe.verdicts else None
        material = Material(plan, chosen.shares, proposals, verdicts, last, allow_unreviewed, exclusion.releases)
        privacy = Privacy([opened.folder, folder, path.parent, *(file.parent for file in plan.recipe.graph.sources)])
        with staged(folder.resolve()) as new:
            release = write_data(new, opened, material, privacy, pool)
            built = finish(release, reviews.tables, folder, replace)
    return dataclasses.replace(built, usage=usage, funnel=funnel)


def checked_version(version: str | None) -> str | None:
    return validate(_Flags, {"version": version and version.removeprefix("v")}, "The flags").version


def finish(release: OpenedRelease, review: Sequence[Table], out: Path, replace: bool) -> Built:
    """Score the baselines and shortcuts of a staged release, write its card, and move it to `out`."""
    tables = measure_release(release)
    describe(release, {**tables, "review": review}, task_files(release))
    put_in_place(release.folder, out.resolve(), replace)
    if release.manifest.version and (lacking := missing(release.manifest.recipe["card"])):
        log.warning(
            "The card says that your own sections are missing. Give the recipe's `card`: %s. "
            "For a shipped recipe, copy its file from %s.",
            ", ".join(lacking),
            shipped("releases"),
        )
    rows = {config: release.splits(config) for config in release.manifest.configs}
    return Built(
        "released", Usage(), [], "", out, release.fingerprint, rows, tables["baselines"], audit=tables["audit"]
    )


def load_recipe(
    given: Path | str | Mapping[str, Any], overrides: dict[str, Any], graph: Paths, labels: Paths | None
) -> tuple[Path, Recipe]:
    """The recipe and its file. The files that a dict names are relative to the current folder."""
    path = Path("recipe") if isinstance(given, Mapping) else find_recipe(given)
    data, sources = given if isinstance(given, Mapping) else read_yaml(path), paths(graph)
    # The recipe's labels and credit belong to its own graph, which need not even be there.
    recipe = parse_recipe(data, {**overrides, "graph": {}} if sources else overrides, path)
    if sources or labels:
        named = {
            "sources": sources or recipe.graph.sources,
            "labels": one_or_several(labels),
            "credit": recipe.graph.credit,
        }
        recipe = recipe.model_copy(update={"graph": validate(GraphSources, named, "The graph")})
    return path, recipe


async def _run_steps(session: Session, plan: Plan, chosen: Chosen) -> tuple[list[Proposal], str]:
    """Each step's proposal, and what to do if the run had to stop for review."""
    proposals: list[Proposal] = []
    async with session.models:
        for planned in plan.steps:
            try:
                proposal, advice = await _run_step(session, planned)
            except CurateError as error:
                if not any(each.pretended for each in proposals):
                    raise
                log.warning(
                    "The dry run leaves out %s, which needs the earlier steps' replies: %s", planned.step.propose, error
                )
                continue
            proposals.append(proposal)
            if not (proposal.waiting or proposal.pretended):
                log.info("%s", _outcome(proposal))
            if advice or proposal.waiting:
                return proposals, advice
            chosen.add(proposal, plan.recipe.shares(planned.step))
    return proposals, ""


def _outcome(proposal: Proposal) -> str:
    reused = f" ({proposal.reused:,} from the last build; --fresh makes them anew)" if proposal.reused else ""
    return f"{proposal.proposer}: kept {proposal.accepted:,} of {proposal.proposed:,}{reused}"


async def _run_step(session: Session, planned: PlannedStep) -> tuple[Proposal, str]:
    policy, workspace = planned.step.review, session.workspace
    while True:
        proposal = await session.propose(planned.step, planned.options)
        if proposal.shortfall:
            raise CurateError(f"No release was written. {proposal.shortfall}")
        if policy is None or session.mode == "dry-run" or proposal.waiting:
            return proposal, ""
        before = [workspace.standing(id) for id in proposal.met]
        settled = settle(workspace, proposal.met, policy)
        if [workspace.standing(id) for id in proposal.met] == before:
            return proposal, settled.advice if settled.waiting else ""


def _verdict_schema() -> pa.Schema:
    types = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}
    return pa.schema([column(name, types[type], text) for name, (type, text) in VERDICT_COLUMNS.items()])
