"""Streaming a run's scores into Parquet."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import orjson
from filelock import FileLock

from curate.errors import CurateError
from curate.files.atomic import replacing
from curate.graph.sql import file_literal, literal

_SCRATCH = ".scores."
_FIXED = {"position": int, "id": str, "cluster": str, "weight": float, "status": str}
_WIDENING = [(bool, "BOOLEAN"), (int, "BIGINT"), (float, "DOUBLE")]


def write_scores(path: Path, rows: Iterable[str], measures: Iterable[str]) -> None:
    """Write rows of flat JSON. Types follow the values' own: inference would read the text `1984-01-01` as a date."""
    seen: dict[tuple[str, type], None] = dict.fromkeys([*_FIXED.items(), *((name, float) for name in measures)])
    with (
        _alone(path.parent),
        TemporaryDirectory(dir=path.parent, prefix=_SCRATCH) as scratch,
        replacing(path) as partial,
    ):
        lines = Path(scratch, "scores.jsonl")
        with lines.open("w", encoding="utf-8") as file:
            for row in rows:
                file.write(row + "\n")
                values = orjson.loads(row)
                seen.update(dict.fromkeys(zip(values, map(type, values.values()), strict=True)))
        types: dict[str, set[type]] = {}
        for name, kind in seen:
            types.setdefault(name, set()).add(kind)
        columns = ", ".join(f"{literal(name)}: '{_sql_type(kinds)}'" for name, kinds in types.items())
        layout = f"format = 'newline_delimited', hive_partitioning = false, columns = {{{columns}}}"
        source = f"read_json({file_literal(lines)}, {layout})"
        with closing(duckdb.connect(config={"threads": 1})) as db:
            try:
                db.execute(
                    f"SET enable_progress_bar = false; COPY (FROM {source}) TO {literal(str(partial))} (FORMAT parquet)"
                )
            except duckdb.IOException as error:
                raise CurateError(f"{path} could not be written: {error}. Every reply is kept.") from None


@contextmanager
def _alone(folder: Path) -> Iterator[None]:
    """With the lock, whatever is half written in the folder is a killed command's, and can be as large as the run."""
    with FileLock(folder / "scores.lock"):
        for old in folder.glob(f"{_SCRATCH}*"):
            shutil.rmtree(old) if old.is_dir() else old.unlink()
        yield


def _sql_type(kinds: set[type]) -> str:
    kinds = kinds - {type(None)}
    for kind, name in _WIDENING if kinds else ():
        kinds -= {kind}
        if not kinds:
            return name
    return "VARCHAR"
