"""A JSON Schema in the strict form that binds a server: every field typed and required, and no other allowed."""

from collections.abc import Mapping
from typing import Any

_JSON_TYPES = {str: "string", bool: "boolean", int: "integer", float: "number", type(None): "null"}
_CHECKED_BY_US_ALONE = ("minLength", "maxLength", "uniqueItems", "default")  # strict servers refuse them
_BEYOND_STRICT = {"$ref", "$defs", "allOf", "oneOf", "not", "if", "patternProperties", "prefixItems"}


class _NoStrictForm(Exception):
    pass


def strict_format(response_format: Mapping[str, Any]) -> Mapping[str, Any]:
    """A request's `response_format`, made strict. One that cannot be, such as a map with free keys, stays as it is."""
    try:
        given = response_format["json_schema"]
        return {**response_format, "json_schema": {"strict": True, **given, "schema": _strict(given["schema"])}}
    except (_NoStrictForm, KeyError):
        return response_format


def _strict(schema: Any) -> dict[str, Any]:
    if not isinstance(schema, Mapping) or schema.keys() & _BEYOND_STRICT:
        raise _NoStrictForm
    strict = {name: value for name, value in schema.items() if name not in _CHECKED_BY_US_ALONE}
    if "anyOf" in schema:
        return strict | {"anyOf": [_strict(option) for option in schema["anyOf"]]}
    strict.setdefault("type", _implied_type(schema))
    types = strict["type"] if isinstance(strict["type"], list) else [strict["type"]]
    if "array" in types:
        strict["items"] = _strict(schema["items"])
    if "object" in types:
        if isinstance(schema.get("additionalProperties"), Mapping):
            raise _NoStrictForm
        fields = {
            name: _strict(field)
            if name in schema.get("required", ())
            else {"anyOf": [_strict(field), {"type": "null"}]}
            for name, field in schema["properties"].items()
        }
        strict |= {"properties": fields, "required": list(fields), "additionalProperties": False}
    return strict


def _implied_type(schema: Mapping[str, Any]) -> Any:
    if "type" in schema:
        return schema["type"]
    if "properties" in schema or "items" in schema:
        return "object" if "properties" in schema else "array"
    types = sorted({_JSON_TYPES[type(value)] for value in schema.get("enum") or [schema["const"]]})
    return types[0] if len(types) == 1 else types


def without_absent(value: Any, schema: Any) -> Any:
    """Under the strict form, a model leaves an optional field out by giving null. This takes those nulls away."""
    if not isinstance(schema, Mapping):
        return value
    if isinstance(value, list):
        return [without_absent(entry, schema.get("items")) for entry in value]
    if not isinstance(value, dict):
        return value
    fields, required = schema.get("properties", {}), schema.get("required", ())
    return {
        name: without_absent(entry, fields.get(name))
        for name, entry in value.items()
        if entry is not None or name in required or name not in fields
    }
