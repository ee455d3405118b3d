"""`--where`: a user's DuckDB condition on a config's columns."""

import re
from contextlib import closing

import duckdb

from curate.core.release import Release
from curate.errors import InputError
from curate.graph.sql import file_literal, literal

_WITH_ITSELF = re.compile(r'\b(\w+)\s*(?:[=!]?=|<>)\s*"\1"', re.IGNORECASE)
"""As in `conflict = "conflict"`, which holds for every row, since double quotes name a column."""


class MissingColumn(InputError):
    """The condition names a column that the config lacks."""


def matching_ids(release: Release, config: str, condition: str, split: str | None = None) -> set[str]:
    """The ids of the rows, in one split or in all, that meet a condition. It can read nothing but those rows."""
    if same := _WITH_ITSELF.search(condition):
        raise InputError(f"--where compares the column {same[1]} with itself. Write text in single quotes.")
    if not (files := release.files(config, split)):
        return set()
    settings = {"autoinstall_known_extensions": False, "autoload_known_extensions": False, "threads": 1}
    with closing(duckdb.connect(config={**settings})) as db:
        db.execute(f"""
            SET enable_progress_bar = false; SET python_enable_replacements = false;
            CREATE VIEW rows AS FROM read_parquet([{", ".join(map(file_literal, files))}], hive_partitioning = false);
        """)
        readable = [form for file in files for form in (literal(str(file.resolve())), file_literal(file))]
        db.execute(f"""
            SET allowed_paths = [{", ".join(readable)}];
            SET enable_external_access = false; SET lock_configuration = true;
        """)
        rows = db.view("rows")
        try:
            test = duckdb.SQLExpression(condition)
            if (kind := str(rows.select(test).types[0])) != "BOOLEAN":
                raise InputError(f"--where takes a condition that is true or false, and {condition!r} gives {kind}.")
            return {id for (id,) in rows.filter(test).select("id").fetchall()}
        except duckdb.Error as error:
            cause = str(error).partition("\n")[0]
            missing = isinstance(error, duckdb.BinderException) and "Referenced column" in cause
            raise (MissingColumn if missing else InputError)(
                f"--where {condition!r} cannot be used on {config}. {cause}\n"
                f"Write text in single quotes. The columns are: {', '.join(rows.columns)}."
            ) from None
