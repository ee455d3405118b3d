"""Canonical JSON, and the hashes and seeds made from it. Stored ids depend on these: never change their output."""

import dataclasses
import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import orjson

from curate.files.accents import normal_form

_CANONICAL = json.JSONEncoder(
    sort_keys=True, separators=(",", ":"), ensure_ascii=False, allow_nan=False, check_circular=False
)


def _normal(value: Any) -> Any:
    if isinstance(value, str):
        return value if value.isascii() else normal_form("NFC", value)
    if isinstance(value, (list, tuple)):
        return [entry if type(entry) is str and entry.isascii() else _normal(entry) for entry in value]
    if isinstance(value, Mapping):
        return {_normal(name): _normal(entry) for name, entry in value.items() if entry is not None}
    return value


def canonical_json(value: Any) -> str:
    """JSON with sorted keys, no spaces, text in NFC, and null members omitted."""
    return _CANONICAL.encode(_normal(value))


def digest(*parts: Any) -> str:
    """The SHA-256, in hex, of the canonical JSON of the list of `parts`."""
    return hashlib.sha256(canonical_json(parts).encode("utf-8", "surrogatepass")).hexdigest()


def derive_seed(*parts: Any) -> int:
    """A 63-bit seed. Hashing keeps neighbouring seeds unrelated, which `seed + index` would not."""
    return int(digest(*parts)[:16], 16) >> 1


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def to_json(value: Any) -> str:
    """One line of JSON, quickly. Unlike `canonical_json`, it is not for hashing."""
    try:
        return orjson.dumps(value).decode()
    except TypeError:  # such as a huge number that was read from a reply
        return json.dumps(value, default=dataclasses.asdict)
