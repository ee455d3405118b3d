"""What a release ships beside its rows: where its items came from, and the parts that they are made of."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from curate.core.items import Entry, Row
from curate.files.atomic import write_text
from curate.files.canonical import canonical_json
from curate.files.documents import read_jsonl
from curate.release.privacy import Privacy
from curate.workspace.funnel import Proposal
from curate.workspace.released_items import ITEMS_FILE, configs_of, read_items, reads_content, write_items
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


def copy_lineage(source: OpenedRelease, part: OpenedRelease) -> None:
    """Give a selection what its source says of the items that it keeps."""
    ids = {item_id(row) for name in configs_of(part) for row in part.rows(name, columns=["id", "cluster"])}
    if ITEMS_FILE in source.manifest.files:
        write_items(part.folder, (record for record in read_items(source) if record["id"] in ids))
    used = Counter(used for record in read_items(source) if record["id"] in ids for used in set(record["uses"]))
    for name in source.manifest.files:
        records = (
            (record for _, record in read_jsonl(source.path(name), exact=True)) if name.startswith(f"{PARTS}/") else ()
        )
        if kept := [record | {"used_by": used[record["id"]]} for record in records if record["id"] in used]:
            _write_lines(part.folder / name, kept)


def _write_lines(path: Path, records: Sequence[Row]) -> None:
    write_text(path, "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records))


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
        about = {
            "key": entry.key,
            "used_by": used[id],
            "text_by": item.origin.text_by,
            "accepted_by": entry.accepted_by,
        }
        record = {"id": id, **item.content.model_dump(mode="json"), **about, "measures": item.origin.measures}
        lines[item.kind].append(privacy.scrub(record))
    for kind, records in lines.items():
        _write_lines(folder / PARTS / f"{kind}.jsonl", records)
