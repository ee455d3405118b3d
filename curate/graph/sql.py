"""DuckDB connections, and how a Python value enters SQL where a parameter cannot."""

import errno
import glob
import os
import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import duckdb

from curate.errors import CurateError, InputError

PLAIN_TSV = "delim '\t', quote '', escape '', header false"
LONGEST_LINE = 2_000_000  # bytes of a staged line


class LineTooLong(Exception):
    """A staged line is longer than `LONGEST_LINE`."""


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def file_literal(path: Path) -> str:
    """A path to read. DuckDB would take brackets and stars in it for a pattern."""
    return literal(glob.escape(str(path.resolve())))


def read_tsv(path: Path, columns: Mapping[str, str]) -> str:
    """SQL that reads a file that we wrote, with no quoting. Checking it again would take a third of the time."""
    return (
        f"read_csv({file_literal(path)}, columns = {dict(columns)}, delim = '\t', quote = '', escape = '', "
        "header = false, auto_detect = false, hive_partitioning = false, strict_mode = false, "
        f"max_line_size = {LONGEST_LINE}, buffer_size = {2 * LONGEST_LINE})"
    )


def connect(spill_under: Path, memory_limit: str | None = None) -> duckdb.DuckDBPyConnection:
    """An in-memory database that spills to disk beyond `memory_limit`, such as `4GB`, and never uses the network."""
    spill = spill_under.resolve() / f".spill-{secrets.token_hex(4)}"
    connection = duckdb.connect(
        config={
            "temp_directory": str(spill),
            "autoinstall_known_extensions": False,
            "enable_external_file_cache": False,  # the system's own will do, and costs us no memory
            "scheduler_process_partial": True,  # or Ctrl-C waits for the end of a long task
        }
    )
    connection.execute("SET enable_progress_bar = false")
    if memory_limit:
        try:
            connection.execute(f"SET memory_limit = {literal(memory_limit)}")
        except duckdb.Error as error:
            raise InputError(f"{memory_limit!r} is not a memory limit. Write it like 4GB or 500MB.") from error
    return connection


def memory_limit(db: duckdb.DuckDBPyConnection) -> int:
    """In bytes, as DuckDB has read it."""
    number, unit = db.execute("SELECT current_setting('memory_limit')").fetchall()[0][0].split()
    return int(float(number) * 1024 ** "bKMGTP".index(unit[0]))


@contextmanager
def faults(work: str) -> Iterator[None]:
    """Turn DuckDB's reports of Ctrl-C, a full disk or too little memory into the errors that callers expect."""
    try:
        yield
    except (duckdb.OutOfMemoryException, duckdb.IOException) as error:
        if os.strerror(errno.ENOSPC) in str(error) or "max_temp_directory_size" in str(error):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)) from error
        if isinstance(error, duckdb.OutOfMemoryException):
            raise CurateError(f"{work} ran out of memory. Raise --memory-limit.") from error
        raise CurateError(f"{work} stopped: {error}. Run the command again once that is mended.") from error
    except duckdb.InvalidInputException as error:
        if "line size" not in str(error).lower():
            raise
        raise LineTooLong from error
    except (RuntimeError, duckdb.InterruptException) as error:
        if "interrupted" not in str(error).lower():
            raise
        raise KeyboardInterrupt from error


def listed(names: Iterable[str]) -> str:
    return f"({', '.join(map(literal, names))})"


def count(db: duckdb.DuckDBPyConnection, statement: str) -> int:
    return int(db.execute(statement).fetchall()[0][0] or 0)
