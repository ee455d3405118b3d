"""Finished jobs, remembered so that a stopped run resumes. A job is reused only if nothing that it read has changed."""

import inspect
import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import curate
from curate.core import registry
from curate.core.items import Check, Item, Rejected
from curate.files.canonical import canonical_json, digest
from curate.files.shipped import shipped
from curate.workspace.store import Workspace, read_provenance

Outcome = tuple[Item[Any], Check] | Rejected


@cache
def code_stamp(proposer: str) -> str:
    """Changes when curate, its shipped data or the proposer's own code does, in an editable install too."""
    module = Path(inspect.getfile(type(registry.proposer(proposer))))
    files = [*Path(curate.__file__).parent.rglob("*.py"), *shipped("releases").rglob("*"), *module.parent.glob("*.py")]
    return digest([(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in sorted(files)])


def current_prefix(workspace: Workspace, proposer: str) -> str:
    """How the keys of the proposer's jobs start. Those that other code made can never be recalled, and are deleted."""
    prefix = f"{proposer} {code_stamp(proposer)[:12]} "
    stale = "instr(key, ' ') = 0 OR (instr(key, ?1 || ' ') = 1 AND instr(key, ?2) != 1)"
    workspace.db.execute(f"DELETE FROM jobs WHERE {stale}", (proposer, prefix))
    return prefix


def remember(workspace: Workspace, key: str, outcomes: Sequence[Outcome]) -> None:
    records: list[dict[str, Any]] = []
    for outcome in outcomes:
        if isinstance(outcome, Rejected):
            records.append({"rejected": vars(outcome)})
            continue
        item, check = outcome
        records.append(
            {
                "kind": item.kind,
                "id": item.id,
                "content": None if item.id in workspace else item.content.model_dump_json(),
                "origin": canonical_json(vars(item.origin)),
                "links": [item.uses, item.replaces, item.split],
                "check": vars(check),
            }
        )
    workspace.db.execute("INSERT OR REPLACE INTO jobs VALUES (?, ?)", (key, canonical_json(records)))


def recall(workspace: Workspace, key: str) -> list[Outcome] | None:
    found = workspace.db.execute("SELECT outcomes FROM jobs WHERE key = ?", (key,)).fetchone()
    return [_outcome(workspace, record) for record in json.loads(found[0])] if found else None


def _outcome(workspace: Workspace, record: dict[str, Any]) -> Outcome:
    if "rejected" in record:
        return Rejected(**record["rejected"])
    if "content" in record:
        content = registry.kind(record["kind"]).model.model_validate_json(record["content"])
    else:
        content = workspace.get(record["id"]).item.content
    uses, replaces, split = record["links"]
    item = Item(record["kind"], content, read_provenance(record["origin"]), tuple(uses), replaces, split)
    return item, Check(**record["check"])
