"""Where a rebuild finds a step's history: in the workspace, or in the last release."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from curate.core import registry
from curate.core.items import Item, Provenance, Row
from curate.core.options import Options
from curate.files.canonical import canonical_json
from curate.progress import log
from curate.propose.context import RunContext
from curate.workspace.funnel import Taken
from curate.workspace.history import Histories, History
from curate.workspace.recipe import Recipe, Step
from curate.workspace.released_items import ITEMS_FILE, configs_of, contents, read_items
from curate.workspace.releases import OpenedRelease, item_id, item_key
from curate.workspace.store import Workspace


@dataclass
class Rebuild:
    previous: OpenedRelease | None = None
    fresh: list[Step] = field(default_factory=list)
    """The steps that are to start from nothing. They do so once, as a reviewed step runs again after verdicts."""

    def history(self, stored: Histories, recipe: Recipe, step: Step, options: Options, context: RunContext) -> History:
        if step in self.fresh:
            self.fresh.remove(step)
            return History(previous=self.previous.fingerprint if self.previous else None)
        own = stored.read(lambda: context.graph().fingerprint) or History()
        if self.previous is None or own.previous == self.previous.fingerprint:
            return own
        released = _history_in(self.previous, recipe, step, options, context)
        return _merged(released, own) if released else own


def _merged(released: History, own: History) -> History:
    """The release's items come first. Those of drafts since then fill its gaps, as they may have been reviewed."""
    listed, known = {each.id for each in released.taken}, {each.id: each for each in (*own.taken, *own.spare)}
    return released.model_copy(
        update={
            "taken": [known.get(each.id, each) for each in released.taken],
            "spare": [each for id, each in known.items() if id not in listed],
            "others": own.others,
            "refused": own.refused,
            "next_job": max(own.next_job, released.next_job),
            "models": released.models | own.models,
        }
    )


def _history_in(
    release: OpenedRelease, recipe: Recipe, step: Step, options: Options, context: RunContext
) -> History | None:
    """What the release took in the same step, on the same graph. Its items are put in the workspace."""
    old = release.manifest
    for number, (was, funnel) in enumerate(zip(old.recipe.get("steps", ()), old.funnel, strict=False)):
        if was["propose"] != step.propose or old.twin or not _same_settings(old.recipe, was, recipe, step, options):
            continue
        graphs = [canonical_json(source["graph"]) for source in old.sources if "graph" in source]
        graph = context.graph() if funnel.get("graph", graphs) else None
        if graph and graph.fingerprint != funnel.get("graph") and canonical_json(graph.source) not in graphs:
            break
        restore = _restore if ITEMS_FILE in old.files else _recognise
        return History(
            taken=list(restore(release, number, step.propose, context.workspace)),
            next_job=funnel.get("next_job", funnel["proposed"]),
            previous=release.fingerprint,
            graph=graph and graph.fingerprint,
            dropped=[(drop["stage"], drop["cause"], drop["count"]) for drop in funnel["dropped"]],
            models={model.get("profile", model["model"]): model for model in funnel["models"]},
            notes=funnel.get("notes", []),
        )
    log.info("%s did not run with these options, seed, shares and graph in the last version.", step.propose)
    return None


def _same_settings(
    old: Mapping[str, Any], was: Mapping[str, Any], recipe: Recipe, step: Step, options: Options
) -> bool:
    def stated(name: str) -> Any:
        return old.get(name) if was.get(name) is None else was[name]

    shares = (stated("dev_share"), stated("train_share") or 0)
    # An option that the old version did not have must be left at its default.
    now = options.model_dump(mode="json", include={*was["options"], *options.model_fields_set})
    settings = (recipe.seed, step.model or recipe.model, recipe.shares(step), now)
    return (old["seed"], stated("model"), shares, was["options"]) == settings


def _restore(release: OpenedRelease, step: int, proposer: str, workspace: Workspace) -> Iterator[Taken]:
    kind = registry.proposer(proposer).kind
    records = [record for record in read_items(release) if record["step"] == step]
    held = contents(release, kind) if any(record["id"] not in workspace for record in records) else {}
    for record in records:
        id, key = record["id"], record["key"]
        if id not in workspace and id in held:
            origin = replace(Provenance(**json.loads(record["origin"])), proposer=proposer)
            _store(
                Item(kind, held[id], origin, tuple(record["uses"]), record["replaces"], record["split"]),
                record,
                workspace,
            )
        if id in workspace:
            is_edit = key in workspace and workspace.standing(key)[1] == workspace.standing(id)[1]
            yield Taken(key if is_edit else id, record["stratum"], record["split"])


def _store(item: Item[Any], record: Row, workspace: Workspace) -> None:
    """An id hashes its content, so an item whose id differs is not the one that was released."""
    if item.id == record["id"] and (item.replaces is None or item.replaces in workspace):
        check = registry.kind(item.kind).check(item.content)
        with workspace.transaction():
            workspace.add(item, check, record["key"])
            workspace.set_accepted(item.id, record["accepted_by"])


def _recognise(release: OpenedRelease, step: int, proposer: str, workspace: Workspace) -> Iterator[Taken]:
    """An older release does not say what its items were made from, so only those that the workspace has can be kept."""
    names = configs_of(release, registry.proposer(proposer).kind)
    rows = (row for name in names for row in release.rows(name, columns=["id", "key", "cluster"]))
    released = {id for row in rows for id in (item_id(row), item_key(row)) if id}
    for id in sorted(released & workspace.proposed_by(proposer)):
        yield Taken(id, "", workspace.get(id).item.split)
