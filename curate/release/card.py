"""The dataset card. It is written from the manifest and the data alone."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
import pyarrow.parquet as pq
import yaml

from curate.analysis.markdown import Raw, bullets, code, escape, escape_outside_code, fenced, markdown_table
from curate.core import registry
from curate.core.options import summary_of
from curate.core.release import COMMON_COLUMNS
from curate.release import statements
from curate.release.examples import example
from curate.release.lineage import PARTS
from curate.release.schemas import description, split_pattern, type_name
from curate.workspace.releases import OpenedRelease

BIAS = (
    "Rows that were chosen by a model's failures make that model, and its kin, look worse than it is. "
    "Compare only other models on them."
)

_MOST_VALUES = 12
_MOST_CAUSES = 8
_ASSURANCE = ("check", "text_by", "accepted_by")
_SIZES = ("n<1K", "1K<n<10K", "10K<n<100K", "100K<n<1M", "1M<n<10M", "10M<n<100M", "100M<n<1B")


def write_card(release: OpenedRelease) -> str:
    recipe = release.manifest.recipe
    stated = {title.casefold() for title in statements.TITLES.values()}
    sections_of_their_own = {t: text for t, text in recipe["card"]["sections"].items() if t.casefold() not in stated}
    sections = {
        "Contents": _contents(release),
        "Use": _use(release),
        **{f"Config `{name}`": _config(release, name) for name in release.manifest.configs},
        "Fields of every family's config": _common_fields(),
        "Baselines": _tables(release, "baselines"),
        "Shortcuts": _tables(release, "audit"),
        "How it was made": _making(release),
        "Assurance": _assurance(release),
        **{escape(title): [text.strip()] for title, text in sections_of_their_own.items()},
        **{title: _statement(release, key) for key, title in statements.TITLES.items()},
        "Limits": _limits(release),
        "Licence and credit": _credit(release),
        "Changes": _changes(release),
        "Citation": _citations(release),
    }
    blocks = [_header(release), *_opening(release)]
    for title, parts in sections.items():
        if found := [part for part in parts if part]:
            blocks += [f"## {title}", *found]
    return "\n\n".join(block for block in blocks if block) + "\n"


def _header(release: OpenedRelease) -> str:
    manifest = release.manifest
    rows = sum(sum(release.splits(name).values()) for name in manifest.configs)
    configs = [
        {
            "config_name": name,
            # `datasets` caches a local folder by its name and these entries, so they must change with the data.
            "description": f"Fingerprint {manifest.fingerprint}",
            "data_files": [{"split": split, "path": split_pattern(name, split)} for split in config.splits],
            **({} if place else {"default": True}),
        }
        for place, (name, config) in enumerate(manifest.configs.items())
    ]
    header = {
        "pretty_name": manifest.recipe["title"] or manifest.name,
        "license": manifest.license,
        "language": ["en"],
        "task_categories": ["question-answering"],
        "tags": ["logical-consistency", "benchmark", *release.families],
        "size_categories": [_SIZES[min(max(len(str(rows)) - 3, 0), len(_SIZES) - 1)]],
        "configs": configs,
    }
    return f"---\n{yaml.safe_dump(header, sort_keys=False, allow_unicode=True)}---"


def _opening(release: OpenedRelease) -> Iterator[str]:
    manifest, recipe = release.manifest, release.manifest.recipe
    yield f"# {escape(recipe['title'] or manifest.name)}"
    if manifest.unreviewed:
        yield (
            f"> **Unreviewed.** {manifest.unreviewed:,} of its items hold text that a model wrote and that no person "
            "has accepted. It was built with `--allow-unreviewed`."
        )
    if manifest.twin:
        yield _twin(manifest.twin)
    if manifest.selection:
        yield _selection(manifest.selection)
    state = f"Version {manifest.version}" if manifest.version else "A draft, with no version"
    authors = ", ".join(map(escape, recipe["card"]["authors"]))
    yield f"{state}{f', by {authors}' if authors else ''}. Fingerprint `{manifest.fingerprint[:16]}`."
    yield recipe["description"].strip()
    for name in release.families:
        yield registry.family(name).description.strip()
    if _has_train(release):
        yield (
            "The `train` split is for training. Please keep the other splits out of training corpora: each of their "
            f"rows carries this marker: `{manifest.canary}`"
        )
    else:
        yield f"Please keep this data out of training corpora. Every row carries this marker: `{manifest.canary}`"


def _named(release: Mapping[str, Any]) -> str:
    version = f" {release['version']}" if release["version"] else ""
    return f"{code(release['name'])}{version} (fingerprint {code(release['of'][:16])})"


def _twin(twin: Mapping[str, Any]) -> str:
    sentences = [f"> **A private twin** of {_named(twin)}. It shows contamination only while it stays unpublished."]
    if twin["paired"]:
        sentences.append(
            f"In {', '.join(map(code, twin['paired']))}, each item has the logic and the `key` of a public one, with "
            "other names, order and wordings."
        )
    for name, (alike, count) in twin["matched"].items():
        sentences.append(f"{code(name)} has {count:,} other items, of which {alike:,} match a public one's strata.")
    return " ".join(sentences)


def _selection(selection: Mapping[str, Any]) -> str:
    runs, criteria = selection["failed_by"], []
    if selection["where"]:
        criteria.append(f"meet the condition “{escape(selection['where'])}”")
    if selection["ids"]:
        criteria.append(f"are in a list of {selection['ids']:,} ids")
    if runs:
        least = selection["at_least"]
        failed = f"at least {least} of these runs failed" if least else "every run on them failed, of these"
        criteria.append(f"{failed}: {', '.join(map(escape, runs))}")
    text = f"> **A selection** from {_named(selection)}"
    text += f": the rows that {', and that '.join(criteria)}." if criteria else "."
    if selection["count"]:
        drawn = "the most failed" if runs else "drawn at random"
        text += f" Each config has at most {selection['count']:,} test rows, {drawn}."
    text += f" {BIAS}" if runs else ""
    return text + (f"\n>\n{_selection(selection['after'])}" if selection["after"] else "")


def _statement(release: OpenedRelease, key: str) -> Iterator[str]:
    own = statements.authors_own(release.manifest.recipe["card"]).get(key)
    yield own or f"> **Missing.** The authors have not written this section. It goes in the recipe, as `card.{key}`."
    yield statements.STANDING[key]


def _summary(release: OpenedRelease, name: str) -> str:
    config = release.config(name)
    return summary_of(config) if config else "What the reviewers answered, under pseudonyms."


def _contents(release: OpenedRelease) -> Iterator[str]:
    rows, splits = [], ["test", "dev", "train"] if _has_train(release) else ["test", "dev"]
    for name in release.manifest.configs:
        summary = escape_outside_code(_summary(release, name))
        rows.append([code(name), *map(release.splits(name).get, splits), summary])
    yield markdown_table(["Config", *(f"{split.capitalize()} rows" for split in splits), "Holds"], rows)


def _has_train(release: OpenedRelease) -> bool:
    return any("train" in config.splits for config in release.manifest.configs.values())


def _use(release: OpenedRelease) -> Iterator[str]:
    manifest = release.manifest
    repository, first = manifest.recipe["card"]["repository"], next(iter(manifest.configs))
    if repository and manifest.version:
        where, source = (
            f"{repository}@v{manifest.version}",
            f'"{repository}", "{first}", revision="v{manifest.version}"',
        )
    else:
        where, source = "PATH", f'"PATH", "{first}"'
        yield "`PATH` is this folder."
    split = next(iter(release.splits(first)))
    yield fenced(f'from datasets import load_dataset\n\nrows = load_dataset({source}, split="{split}")', "python")
    yield "With `curate` (distribution `logic-curate`), derive the labels again, and run a model:"
    commands = [f"curate eval {where} --task {task} --model MODEL --base-url URL" for task in release.tasks()]
    yield fenced("\n".join([f"curate release verify {where}", *commands]), "sh")


def _counts(release: OpenedRelease, name: str, columns: Iterable[str]) -> dict[str, Counter[Any]]:
    counts: dict[str, Counter[Any]] = {column: Counter() for column in columns}
    for path in release.files(name):
        with pq.ParquetFile(path) as file:
            for batch in file.iter_batches(columns=list(counts)):
                for column, counted in counts.items():
                    counted.update(
                        {found["values"]: found["counts"] for found in batch[column].value_counts().to_pylist()}
                    )
    return counts


def _listed(counts: Counter[Any]) -> str:
    common = sorted(counts.items(), key=lambda pair: (-pair[1], str(pair[0])))
    shown = "; ".join(f"{value}: {count:,}" for value, count in sorted(common[:_MOST_VALUES], key=lambda p: str(p[0])))
    return shown + (f"; and {len(common) - _MOST_VALUES} more values" if len(common) > _MOST_VALUES else "")


def _config(release: OpenedRelease, name: str) -> Iterator[str]:
    config = release.config(name)
    if config:
        yield " ".join(map(escape_outside_code, config.notes(release, name)))
    fields = [
        field for field in pq.read_schema(release.files(name)[0]) if not config or field.name not in COMMON_COLUMNS
    ]
    rows = [[code(f.name), code(type_name(f.type)), escape_outside_code(description(f))] for f in fields]
    yield markdown_table(["Field", "Type", "Meaning"], rows)
    if config and config.facets:
        counts = _counts(release, name, [field.name for field in fields if field.name in config.facets])
        yield markdown_table(
            ["Field", "Rows by value"], [[code(column), _listed(found)] for column, found in counts.items()]
        )
    if config and (spread := list(_difficulty(release, name, config.difficulty))):
        yield markdown_table(["Difficulty", "Least", "Lower quartile", "Median", "Upper quartile", "Most"], spread)
    yield "An example:"
    yield fenced(example(release, name))


def _difficulty(release: OpenedRelease, name: str, columns: Iterable[str]) -> Iterator[list[object]]:
    """Over the test rows. A release from before a column was added lacks it."""
    files = release.files(name, "test")
    for column in columns:
        if files and column in pq.read_schema(files[0]).names:
            values = np.concatenate([pq.read_table(f, columns=[column])[column].drop_null().to_numpy() for f in files])
            if len(values):
                quantiles = np.quantile(values, [0, 0.25, 0.5, 0.75, 1], method="lower")
                yield [code(column), *(f"{round(float(value), 2):,g}" for value in quantiles)]


def _tables(release: OpenedRelease, group: str) -> Iterator[str]:
    for found in release.manifest.tables.get(group, ()):
        yield "" if found["title"].lower() == group else f"**{escape(found['title'])}**"
        yield markdown_table(found["columns"], found["rows"])
        yield escape_outside_code(found["note"])


def _making(release: OpenedRelease) -> Iterator[str]:
    manifest = release.manifest
    yield (
        f"Built by curate {manifest.tool['curate']} with seed {manifest.recipe['seed']}. `manifest.json` holds the "
        "whole recipe, the sources' checksums and the libraries' versions."
    )
    if manifest.selection or manifest.twin:
        yield "These are the steps of the release that it was made from."
    rows = []
    for step in manifest.funnel:
        causes = [f"{drop['cause']} ({drop['stage']}): {drop['count']:,}" for drop in step["dropped"][:_MOST_CAUSES]]
        if rest := sum(drop["count"] for drop in step["dropped"][_MOST_CAUSES:]):
            causes.append(f"other causes: {rest:,}")
        models = ", ".join(str(model.get("model")) for model in step["models"]) or "none"
        rows.append([code(step["proposer"]), models, step["proposed"], step["accepted"], "; ".join(causes) or None])
    if rows:
        yield markdown_table(["Step", "Models", "Proposed", "Kept", "Dropped, by cause and stage"], rows)
    if notes := [
        f"{code(step['proposer'])}: {escape_outside_code(note)}"
        for step in manifest.funnel
        for note in step.get("notes", ())
    ]:
        yield "What the steps assumed, or warned of:"
        yield bullets(notes)
    if manifest.kept:
        yield (
            f"{len(manifest.kept):,} items were taken over from an earlier build, and the manifest lists them. To make "
            "this data again, build its recipe with this release as `--previous`."
        )
    if manifest.excluded:
        yield f"No item is in, or shares a cluster with one in, {' or '.join(map(_named, manifest.excluded))}."
    if parts := [code(name) for name in manifest.files if name.startswith(f"{PARTS}/")]:
        yield f"The parts that the items are made from are in {' and '.join(parts)}, with their measures."


def _assurance(release: OpenedRelease) -> Iterator[str]:
    names = [name for name in release.manifest.configs if release.config(name)]
    yield markdown_table(
        ["Config", "Rows by check", "Rows by author", "Rows by how many people accepted them"],
        [[code(name), *map(_listed, _counts(release, name, _ASSURANCE).values())] for name in names],
    )
    yield (
        "Text by `template` was put together by code from wordings. The wordings that curate ships were written by a "
        "model. A proof covers an item's symbolic form: whether its English says the same is for people to judge."
    )
    yield from _tables(release, "review")


def _common_fields() -> Iterator[str]:
    yield markdown_table(["Field", "Meaning"], [[code(name), Raw(text)] for name, text in COMMON_COLUMNS.items()])


def _limits(release: OpenedRelease) -> Iterator[str]:
    for name in release.families:
        if limits := registry.family(name).limits:
            yield f"Of {code(name)}:" if len(release.families) > 1 else ""
            yield bullets(limits)


def _source(source: Mapping[str, Any]) -> str:
    graph = source.get("graph", {})
    files = [file["name"] for file in graph.get("files", ()) if isinstance(file, Mapping)]
    if graph:
        fetched = " on ".join(str(graph[key]) for key in ("endpoint", "fetched") if key in graph)
        name = f"The graph {', '.join(files) or f'fetched from {fetched}'}"
    else:
        name = source.get("file", "Imported material")
    terms = f"Licence: {source['license']}." if "license" in source else ""
    return escape(f"{name}. {source.get('credit', '').rstrip('.')}{'.' if 'credit' in source else ''} {terms}")


def _credit(release: OpenedRelease) -> Iterator[str]:
    license = release.manifest.license
    yield "Each source keeps its own licence." if license == "other" else f"The release is under {code(license)}."
    yield bullets(map(_source, release.manifest.sources))


def _changes(release: OpenedRelease) -> Iterator[str]:
    if not (previous := release.manifest.previous):
        return
    yield f"Since {'version ' + previous['version'] if previous['version'] else 'the last draft'}:"
    kinds = ("added", "removed", "changed", "relabelled", "moved")
    rows = []
    for name, diff in previous["changes"].items():
        columns = [f"{what.removeprefix('columns_')} {c}" for what in diff if what not in kinds for c in diff[what]]
        rows.append([code(name), *(diff[kind] for kind in kinds), ", ".join(columns) or None])
    yield markdown_table(["Config", "Added", "Removed", "Changed", "Labels changed", "Moved split", "Columns"], rows)
    if edits := previous.get("edits"):
        yield "These parts were edited, and the rows that were made from them replaced:"
        yield markdown_table(["Kind", "Before", "After"], [[code(e["kind"]), e["before"], e["after"]] for e in edits])


def _citations(release: OpenedRelease) -> Iterator[str]:
    if own := statements.citation(release.manifest):
        yield fenced(own, "bibtex")
    if papers := [entry.strip() for name in release.families for entry in registry.family(name).citations]:
        yield "The papers that it follows:"
        yield fenced("\n\n".join(papers), "bibtex")
