"""A config's columns as JSON Schema, for `schemas/` in a release."""

from typing import Any

import pyarrow as pa

from curate.core.release import COMMON_COLUMNS, column


def split_pattern(config: str, split: str) -> str:
    """How the card and the Croissant file name a split's files."""
    return f"data/{config}/{split}-*.parquet"


def with_common_columns(schema: pa.Schema) -> pa.Schema:
    id, *others = (
        column(name, pa.int32() if name == "accepted_by" else pa.string(), description)
        for name, description in COMMON_COLUMNS.items()
    )
    return pa.schema([id, *schema, *others])


def description(field: pa.Field) -> str:
    text: bytes = (field.metadata or {}).get(b"description", b"")
    return text.decode()


def is_list(type: pa.DataType) -> bool:
    return bool(pa.types.is_list(type) or pa.types.is_large_list(type) or pa.types.is_fixed_size_list(type))


def scalar_name(type: pa.DataType) -> str:
    """The JSON type of a column that is neither a list nor a struct."""
    tests = {"boolean": pa.types.is_boolean, "integer": pa.types.is_integer, "number": pa.types.is_floating}
    return next((name for name, test in tests.items() if test(type)), "string")


def type_name(type: pa.DataType) -> str:
    """Unlike `str`, the same before and after a trip through Parquet, which renames a list's element."""
    if is_list(type):
        return f"list<{type_name(type.value_type)}>"
    if pa.types.is_struct(type):
        return f"struct<{', '.join(f'{field.name}: {type_name(field.type)}' for field in type)}>"
    return str(type)


def _json_type(type: pa.DataType) -> dict[str, Any]:
    if is_list(type):
        return {"type": ["array", "null"], "items": _json_type(type.value_type)}
    if pa.types.is_struct(type):
        return {"type": ["object", "null"], "properties": {field.name: _json_type(field.type) for field in type}}
    return {"type": [scalar_name(type), "null"]}


def json_schema(name: str, schema: pa.Schema) -> dict[str, Any]:
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": name,
        "type": "object",
        "properties": {
            field.name: {"description": description(field), **_json_type(field.type), "x-arrow": type_name(field.type)}
            for field in schema
        },
        "required": schema.names,
        "additionalProperties": False,
    }
