"""Holding what a release says of itself to its data. The card's layout may be that of any version of curate."""

import json
import re
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import asdict
from fnmatch import fnmatchcase
from typing import Any

import yaml

from curate.analysis.markdown import cell_text, code, markdown_table
from curate.core.tasks import BASELINE
from curate.errors import CurateError
from curate.release import baselines
from curate.release.gates import Gates
from curate.release.licenses import fits
from curate.release.schemas import split_pattern
from curate.workspace.releases import OpenedRelease

_CARD = "README.md"
_ENTRY_KEYS = {"config_name", "description", "data_files", "default"}
_STEER_DATASETS = (".huggingface.yaml", "dataset_infos.json")  # `load_dataset` reads them beside the card
_SECTION_OF = {"baselines": "Baselines", "audit": "Shortcuts", "review": "Assurance"}
"""Where the card has each group of the manifest's tables."""
_NOTICES = {"unreviewed": "> **Unreviewed.**", "selection": "> **A selection**", "twin": "> **A private twin**"}
_ROUNDING = 0.11
_OTHER_DRAW = 4.0  # points; four standard errors of the difference between two draws of 5,000

_Claim = tuple[str, str, str]
"""A table's title, a baseline, and the heading of a measure or the value of a facet."""


def check_card(release: OpenedRelease, gates: Gates) -> list[str]:
    """Returns the titles of the sections that cannot be checked, since the authors put their own in their place."""
    replaced: list[str] = []
    try:
        authors_own = release.manifest.recipe["card"]["sections"]
        replaced = [title for title in ("Contents", *_SECTION_OF.values()) if title in authors_own]
        if _CARD not in release.manifest.files:
            raise CurateError("the manifest does not list it")
        _, header, body = re.split(r"^---$", release.path(_CARD).read_text("utf-8"), maxsplit=2, flags=re.MULTILINE)
        faults = [*_header_faults(release, yaml.safe_load(header)), *_body_faults(release, body, replaced)]
    except (CurateError, yaml.YAMLError, ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        faults = [f"it cannot be read: {error}"]
    for fault in faults:
        gates.fail("card", _CARD, fault)
    for name in _STEER_DATASETS:
        if (release.folder / name).exists():
            gates.fail("card", name, "it would change what `load_dataset` returns")
    if "croissant.json" in release.manifest.files and not _croissant_lists_the_data(release):
        gates.fail("card", "croissant.json", "it does not load the files that were verified")
    for fault in _licence_faults(release):
        gates.fail("licences", "manifest.json", fault)
    return replaced


def _header_faults(release: OpenedRelease, header: Mapping[str, Any]) -> Iterator[str]:
    """The header tells `load_dataset` what to load."""
    manifest = release.manifest
    if header["license"] != manifest.license:
        yield f"its licence is {header['license']}, and the manifest's is {manifest.license}"
    if "dataset_info" in header:
        yield "its `dataset_info` would change what `load_dataset` returns"
    if sorted(entry["config_name"] for entry in header["configs"]) != sorted(manifest.configs):
        yield "its `configs` are not the manifest's"
        return
    data = [name for name in manifest.files if name.startswith("data/")]
    for entry in header["configs"]:
        name = entry["config_name"]
        listed = {split: sorted(held.files) for split, held in manifest.configs[name].splits.items()}
        patterns = {split: split_pattern(name, split) for split in listed}
        loaded = {split: sorted(file for file in data if fnmatchcase(file, it)) for split, it in patterns.items()}
        stated = sorted(tuple(sorted(each.items())) for each in entry["data_files"])
        expected = sorted((("path", pattern), ("split", split)) for split, pattern in patterns.items())
        if stated != expected or loaded != listed or entry.keys() - _ENTRY_KEYS:
            yield f"its `data_files` for {name} do not load the files that were verified"
        if entry["description"] != f"Fingerprint {manifest.fingerprint}":
            yield f"its fingerprint for {name} is not the data's"


def _body_faults(release: OpenedRelease, body: str, replaced: Container[str]) -> Iterator[str]:
    manifest = release.manifest
    for name, notice in _NOTICES.items():
        if getattr(manifest, name) and f"\n{notice}" not in body:
            yield f"it lacks the notice that the manifest's `{name}` calls for"
    if "Contents" not in replaced:
        columns, *rows = (line.strip("| ").split(" | ") for line in _table_lines(body, "Contents"))
        stated = {row[0]: dict(zip(columns, row, strict=True)) for row in rows}
        for name in manifest.configs:
            sizes = release.splits(name)
            for split in dict.fromkeys(["test", "dev", "train", *sizes]):
                said = stated.get(code(name), {}).get(f"{split.capitalize()} rows", cell_text(None))
                if said != cell_text(sizes.get(split)):
                    yield f"it gives {name} {said} {split} rows, and the data has {sizes.get(split, 0):,}"
    held = set()
    for group, tables in manifest.tables.items():
        for table in tables:
            printed = markdown_table(table["columns"], table["rows"])
            held |= set(printed.split("\n"))
            if printed not in body and _SECTION_OF.get(group) not in replaced:
                yield f"its table '{table['title']}' differs from the manifest's `{group}`"
    if "Baselines" not in replaced and set(_table_lines(body, "Baselines")) - held:
        yield "it has baseline scores that the manifest lacks"


def _table_lines(body: str, section: str) -> list[str]:
    text = body.partition(f"\n## {section}\n")[2].partition("\n## ")[0]
    return [line for line in text.split("\n") if line.startswith("| ")]


def _croissant_lists_the_data(release: OpenedRelease) -> bool:
    expected = set()
    for name, config in release.manifest.configs.items():
        for split, held in config.splits.items():
            expected |= {*((file, file) for file in held.files), (f"{name}_{split}_files", split_pattern(name, split))}
    try:
        entries = json.loads(release.path("croissant.json").read_bytes())["distribution"]
        return {(each["@id"], each.get("contentUrl") or each["includes"]) for each in entries} == expected
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return False


def _licence_faults(release: OpenedRelease) -> Iterator[str]:
    manifest = release.manifest
    others = {"recipe": manifest.recipe.get("license")}
    if "croissant.json" in manifest.files:
        try:
            others["Croissant file"] = json.loads(release.path("croissant.json").read_bytes())["license"]
        except (ValueError, LookupError, TypeError, RecursionError):
            yield "its Croissant file names no licence"
    for where, other in others.items():
        if other not in (None, manifest.license):
            yield f"its licence is {manifest.license}, and its {where}'s is {other}"
    held = {source["license"] for source in manifest.sources if source.get("license")}
    for name in manifest.configs:
        config = release.config(name)
        if config and {"license", "dataset"} <= set(config.schema.names):  # rows that were imported from a dataset
            held |= {row["license"] for row in release.rows(name, columns=["license"]) if row["license"]}
    for license in sorted(held):
        if not fits(license, manifest.license):
            yield f"its licence, {manifest.license}, does not fit that of some of its data, {license}"


def check_baselines(release: OpenedRelease, gates: Gates) -> int:
    """Score the baselines again, and return how many stated scores no baseline of this version could confirm."""
    try:
        stated = dict(_claims(release.manifest.tables.get("baselines", ())))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        gates.fail("baselines", "manifest.json", f"its tables cannot be read: {error}")
        return 0
    for trial in baselines.trials_of(release) if stated else ():
        tables = [baselines.score_table(trial)]
        for measure, about in trial.task.measures.items():
            if any(title.startswith(f"{trial.name}: {about.heading} by ") for title, _, _ in stated):
                tables += baselines.breakdown_tables(trial, measure)
        tables.append(baselines.headline_table([baselines.headline_row(trial, it) for it in trial.task.measures]))
        # Releases that name no renderer drew their samples in another way, so only their headline is near ours.
        other_draw = trial.is_drawn and not release.manifest.renderers
        for claim, score in _claims(map(asdict, tables[-1:] if other_draw else tables)):
            said = stated.pop(claim, score)
            if not abs(said - score) <= (_OTHER_DRAW if other_draw else _ROUNDING):
                title, baseline, heading = claim
                problem = f"it gives {baseline} {said:g} for {heading}, and the data gives {score:g}"
                gates.fail("baselines", title, problem)
    return len(stated)


def _claims(tables: Iterable[Mapping[str, Any]]) -> Iterator[tuple[_Claim, float]]:
    """Each score in the tables. A manifest holds them as printed, with the number first in its cell."""
    for table in tables:
        for label, *cells in table["rows"]:
            if table["title"] == baselines.HEADLINE:
                heading, figures = cells
                for name, _, number in (figure.rpartition(" ") for figure in figures.split(", ")) if figures else ():
                    yield (f"{baselines.HEADLINE} of {label}", BASELINE + name, heading), float(number)
                continue
            for column, cell in zip(table["columns"][1:], cells, strict=True):
                if cell is not None and column != "Samples":
                    baseline, heading = (label, column) if label.startswith(BASELINE) else (column, label)
                    yield (table["title"], baseline, heading), float(re.split("[ ,]", str(cell))[0])
