"""The user's own folders, outside any workspace."""

import os
from pathlib import Path


def _ours(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or Path.home() / default) / "curate"


def config_folder() -> Path:
    return _ours("XDG_CONFIG_HOME", ".config")


def cache_folder() -> Path:
    return _ours("XDG_CACHE_HOME", ".cache")


def data_folder() -> Path:
    return _ours("XDG_DATA_HOME", ".local/share")
