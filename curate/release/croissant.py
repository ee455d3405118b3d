"""Croissant 1.0 metadata: each Parquet file with its checksum, and a record set for each split of each config."""

from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from curate.core import registry
from curate.core.release import Release
from curate.release import statements
from curate.release.schemas import description, is_list, scalar_name, split_pattern

_TERMS = (
    *("citeAs", "column", "extract", "field", "fileProperty", "fileObject", "fileSet", "format", "includes"),
    *("isLiveDataset", "jsonPath", "key", "md5", "parentField", "path", "recordSet", "references", "regex"),
    *("repeated", "replace", "separator", "source", "subField", "transform"),
)
_CONTEXT = {
    "@language": "en",
    "@vocab": "https://schema.org/",
    "sc": "https://schema.org/",
    "cr": "http://mlcommons.org/croissant/",
    "rai": "http://mlcommons.org/croissant/RAI/",
    "dct": "http://purl.org/dc/terms/",
    "conformsTo": "dct:conformsTo",
    "data": {"@id": "cr:data", "@type": "@json"},
    "examples": {"@id": "cr:examples", "@type": "@json"},
    "dataType": {"@id": "cr:dataType", "@type": "@vocab"},
    **{term: f"cr:{term}" for term in _TERMS},
}
_TYPES = {"string": "sc:Text", "integer": "sc:Integer", "number": "sc:Float", "boolean": "sc:Boolean"}
_PARQUET = "application/x-parquet"


def _field(field: pa.Field, parent: str, files: str, column: str, path: tuple[str, ...] = ()) -> dict[str, Any]:
    id, type = f"{parent}/{field.name}", field.type
    entry: dict[str, Any] = {"@type": "cr:Field", "@id": id, "name": field.name}
    if text := description(field):
        entry["description"] = text
    while is_list(type):
        entry["repeated"], type = True, type.value_type
    if pa.types.is_struct(type):
        return entry | {"subField": [_field(part, id, files, column, (*path, part.name)) for part in type]}
    source: dict[str, Any] = {"fileSet": {"@id": files}, "extract": {"column": column}}
    if path:
        source["transform"] = [{"jsonPath": name} for name in path]
    return entry | {"dataType": _TYPES[scalar_name(type)], "source": source}


def _describable(type: pa.DataType) -> bool:
    """Croissant 1.0 has no lists of lists of records, and its reader fails on a record set that names one."""
    lists = 0
    while is_list(type):
        lists, type = lists + 1, type.value_type
    return lists < 2 or not pa.types.is_struct(type)


def _responsible_ai(release: Release) -> dict[str, Any]:
    manifest, families = release.manifest, [registry.family(name) for name in release.families]
    own = statements.authors_own(manifest.recipe["card"])
    said = {key: f"{own.get(key, '')} {text}".strip() for key, text in statements.STANDING.items()}
    steps = [f"{step['proposer']} kept {step['accepted']:,} of {step['proposed']:,}" for step in manifest.funnel]
    models = {str(model.get("model")) for step in manifest.funnel for model in step["models"]}
    return {
        "rai:dataCollection": steps and f"Made by curate from the recipe in manifest.json: {'; '.join(steps)}.",
        "rai:dataAnnotationProtocol": " ".join(filter(None, (family.description.strip() for family in families))),
        "rai:machineAnnotationTools": [f"curate {manifest.tool['curate']}", *sorted(models)],
        "rai:dataLimitations": [limit for family in families for limit in family.limits],
        "rai:dataBiases": [note for step in manifest.funnel for note in step.get("notes", ())],
        "rai:dataUseCases": said["intended_use"],
        "rai:dataReleaseMaintenancePlan": said["maintenance"],
        "rai:dataSocialImpact": said["ethics"],
    }


def croissant(release: Release) -> dict[str, Any]:
    manifest, card = release.manifest, release.manifest.recipe["card"]
    distribution: list[dict[str, Any]] = []
    record_sets = []
    for config, held in manifest.configs.items():
        schema = pq.read_schema(release.files(config)[0])
        for split, files in held.splits.items():
            name = f"{config}_{split}"
            common = {"encodingFormat": _PARQUET}
            distribution += [
                {"@type": "cr:FileObject", "@id": f, "name": f, "contentUrl": f, "sha256": manifest.files[f], **common}
                for f in files.files
            ]
            pattern = split_pattern(config, split)
            file_set = f"{name}_files"
            distribution.append(
                {"@type": "cr:FileSet", "@id": file_set, "name": file_set, "includes": pattern, **common}
            )
            fields = [_field(field, name, file_set, field.name) for field in schema if _describable(field.type)]
            record_sets.append({"@type": "cr:RecordSet", "@id": name, "name": name, "field": fields})
    about = {
        "alternateName": manifest.recipe["title"],
        "version": manifest.version,
        "citeAs": statements.citation(manifest),
        "url": statements.home_page(card),
        "creator": [{"@type": "sc:Person", "name": author} for author in card["authors"]],
        **_responsible_ai(release),
    }
    return {
        "@context": _CONTEXT,
        "@type": "sc:Dataset",
        "conformsTo": "http://mlcommons.org/croissant/1.0",
        "name": manifest.name,
        "description": manifest.recipe["description"].strip() or "A benchmark of logical consistency.",
        "license": manifest.license,
        **{key: value for key, value in about.items() if value},
        "distribution": distribution,
        "recordSet": record_sets,
    }
