"""What a release ships beside its rows: where its items came from, and the parts that they are made of."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from curate.core.items import Entry, Row
from curate.files.canonical import canonical_json
from curate.release.privacy import Privacy
from curate.workspace.funnel import Proposal
from curate.workspace.released_items import configs_of, reads_content, write_items
from curate.workspace.releases import OpenedRelease, item_id
from curate.workspace.store import Workspace

PARTS = "parts"
_PUBLIC = ("text_by", "source", "license", "credit", "model", "measures")
"""Of an item's provenance. The rest holds people's reasons for edits, and seeds."""


def write_lineage(
    release: OpenedRelease, workspace: Workspace, proposals: Sequence[Proposal], privacy: Privacy
) -> None:
    """Write `items.parquet`, and `parts/KIND.jsonl` for each kind that the items use, such as iKnow's rules."""
    splits: dict[str, str] = {}
    in_rows: set[str] = set()
    for name, config in configs_of(release).items():
        for split in release.splits(name):
            ids = {id for row in release.rows(name, split, ["id", "cluster"]) if (id := item_id(row))}
            splits |= dict.fromkeys(ids, split)
            in_rows |= ids if reads_content(config) else set()
    used = _used(workspace, splits)

    def records() -> Iterator[Row]:
        wanted = splits.keys() | used.keys()
        of_steps = []
        for step, proposal in reversed(list(enumerate(proposals))):
            for taken in reversed(proposal.taken if proposal.wanted else []):
                if (id := workspace.standing(taken.id)[1]) in wanted:
                    # A proposer's new version needs the old one. What a person edited away is never shipped.
                    replaces = workspace.replaced(taken.id)
                    wanted.add(replaces or id)
                    of_steps.append(
                        (id, {"step": step, "stratum": taken.stratum, "split": taken.split, "replaces": replaces})
                    )
        listed = {id for id, _ in of_steps}
        for id, place in [*reversed(of_steps), *((id, {}) for id in sorted(splits.keys() - listed))]:
            entry = workspace.get(id)
            content = entry.item.content.model_dump(mode="json")
            yield place | {
                "id": id,
                "key": entry.key,
                "kind": entry.item.kind,
                "uses": entry.item.uses,
                "accepted_by": entry.accepted_by,
                "origin": canonical_json(privacy.scrub(_public_origin(entry, workspace))),
                "content": None if id in in_rows else json.dumps(privacy.scrub(content), ensure_ascii=False),
                "canary": None if splits.get(id) == "train" else release.manifest.canary,
            }

    write_items(release.folder, records())
    _write_parts(release.folder, workspace, {id: count for id, count in used.items() if id not in splits}, privacy)


def _used(workspace: Workspace, ids: Mapping[str, str]) -> Counter[str]:
    """For each part, and each part of a part, how many items use it."""
    used: Counter[str] = Counter()
    waiting = list(ids)
    while waiting:
        for part in set(workspace.uses(waiting.pop())):
            if part not in used and part not in ids:
                waiting.append(part)
            used[part] += 1
    return used


def _public_origin(entry: Entry, workspace: Workspace) -> Row:
    origin = {name: getattr(entry.item.origin, name) for name in _PUBLIC}
    # Without its ancestors, an edit would no longer show that a model wrote the rest of it.
    return origin | {"text_by": "model"} if not entry.accepted_by and workspace.by_model(entry.item) else origin


def _write_parts(folder: Path, workspace: Workspace, used: Mapping[str, int], privacy: Privacy) -> None:
    lines = defaultdict(list)
    for id in sorted(used):
        entry = workspace.get(id)
        item = entry.item
        about = {"used_by": used[id], "text_by": item.origin.text_by, "accepted_by": entry.accepted_by}
        record = {"id": id, **item.content.model_dump(mode="json"), **about, "measures": item.origin.measures}
        lines[item.kind].append(json.dumps(privacy.scrub(record), ensure_ascii=False) + "\n")
    for kind, of_kind in lines.items():
        (folder / PARTS).mkdir(exist_ok=True)
        (folder / PARTS / f"{kind}.jsonl").write_text("".join(of_kind), encoding="utf-8", newline="\n")
