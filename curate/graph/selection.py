"""Choosing what to keep of a source."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import duckdb

from curate.errors import InputError
from curate.files.text import tidy
from curate.graph import sql
from curate.graph.findings import COLUMNS
from curate.graph.housekeeping import WIKIMEDIA_CLASSES, WIKIMEDIA_PROPERTIES
from curate.graph.staging import Staging
from curate.graph.terms import plain_id
from curate.graph.wikidata import INSTANCE_OF, RDF_TYPE, SUBCLASS_OF, checked_language

FACT = ("subject", "relation", "object")
TYPING = (INSTANCE_OF, "instance_of", "instance of", "rdf:type", RDF_TYPE)
_TYPING = f"relation IN {sql.listed(TYPING)}"
_MEMORY_PER_THREAD = 200_000_000


@dataclass(frozen=True)
class Selection:
    """What to keep of a source. Empty `properties` or `classes` keep all."""

    properties: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()  # facts about their instances, and about their subclasses' instances
    language: str = "en"
    keep_housekeeping: bool = False
    allow_cut_off: bool = False
    columns: tuple[str, ...] = ()  # of tables without a header; names other than those of `FACT` are passed over

    def checked(self) -> "Selection":
        """The same selection in one spelling, so that it finds the graph that was stored for it."""
        try:
            language = checked_language(self.language)
        except ValueError as error:
            raise InputError(f"{error}.") from error
        properties, classes = (
            tuple(sorted({plain_id(tidy(id)) for id in ([ids] if isinstance(ids, str) else ids)}))
            for ids in (self.properties, self.classes)
        )
        columns = tuple(name.strip().lower() for name in self.columns)
        if columns and any(columns.count(name) != 1 for name in (*FACT, *columns)):
            raise InputError("--columns names each column once, with subject, relation and object among them.")
        return replace(self, properties=properties, classes=classes, language=language, columns=columns)


@dataclass(frozen=True)
class Selected:
    """Staged files."""

    facts: Path
    complete: Path


def select(db: duckdb.DuckDBPyConnection, staged: Staging, selection: Selection, workers: int) -> Selected:
    """What the selection keeps of the staged facts. The rest is counted as left out."""
    drops_housekeeping = staged.from_wikidata and not selection.keep_housekeeping
    complete = staged.file("complete")
    if not (staged.size("facts") and (drops_housekeeping or selection.classes or selection.properties)):
        return Selected(staged.file("facts"), complete)
    with db.cursor() as own:  # its temporary tables go with it
        given = _Given(own, staged, workers)
        if drops_housekeeping:
            _drop_housekeeping(given, selection)
        if selection.classes:
            staged.is_slice = True
            complete = _keep_classes(given, selection)
        if selection.properties:
            wanted = sql.listed(selection.properties)
            given.keep(f"WHERE {_TYPING} OR relation IN {wanted}", "facts of other properties")
        if selection.classes or selection.properties:
            ends = f"SELECT unnest([subject, object]) AS id FROM given WHERE NOT {_TYPING}"
            given.keep(f"SEMI JOIN (SELECT DISTINCT id FROM ({ends})) ON subject = id")  # drops other entities' types
        db.execute("RESET preserve_insertion_order; RESET disabled_optimizers")
        return Selected(given.file, complete)


class _Given:
    """The view `given`, of the facts that are still kept. They stream from file to file; only sets of ids are held."""

    def __init__(self, db: duckdb.DuckDBPyConnection, staged: Staging, workers: int) -> None:
        self.db, self._staged, self._steps = db, staged, 0
        threads = min(sql.memory_limit(db) // _MEMORY_PER_THREAD, workers)
        db.execute(f"SET threads = {max(threads, 1)}")
        db.execute("SET preserve_insertion_order = false")
        db.execute("SET disabled_optimizers = 'join_order,build_side_probe_side'")  # a join holds its right side
        self._view(staged.file("facts"))
        with self.file.open("rb") as file:
            self._count = sum(block.count(b"\n") for block in iter(partial(file.read, 2**18), b""))

    def _view(self, file: Path) -> None:
        self.file = file
        self.db.execute(f"CREATE OR REPLACE TEMP VIEW given AS FROM {sql.read_tsv(file, COLUMNS['facts'])}")

    def write(self, query: str, name: str) -> tuple[Path, int]:
        """A staged file of the query's rows, and how many they are."""
        file = self._staged.work.temporary.resolve() / f"{name}.tsv"
        return file, sql.count(self.db, f"COPY ({query}) TO {sql.literal(str(file))} ({sql.PLAIN_TSV})")

    def keep(self, clauses: str, reason: str | None = None) -> None:
        """Go on with the facts that the SQL `clauses` leave, and count the others under `reason`."""
        self._steps += 1
        file, kept = self.write(f"SELECT given.* FROM given {clauses}", f"selected-{self._steps % 2}")
        if reason:
            self._staged.left_out[reason] += self._count - kept
        self._count = kept
        self._view(file)


def _drop_housekeeping(given: _Given, selection: Selection) -> None:
    # A page has no other class, since a real person or place now and then has one of these by mistake.
    wikimedia = f"object IN {sql.listed(WIKIMEDIA_CLASSES)}"
    suspects = f"SELECT DISTINCT subject AS id FROM given WHERE {_TYPING} AND {wikimedia}"
    if sql.count(given.db, f"CREATE TEMP TABLE pages AS {suspects}"):
        others = f"SELECT subject FROM given SEMI JOIN pages ON subject = id WHERE {_TYPING} AND NOT {wikimedia}"
        given.db.execute(f"DELETE FROM pages WHERE id IN ({others})")
    unasked = [id for id in WIKIMEDIA_PROPERTIES if id not in selection.properties]
    given.keep(
        "ANTI JOIN pages s ON subject = s.id ANTI JOIN pages o ON object = o.id "
        f"WHERE relation NOT IN {sql.listed(['', *unasked])}",
        "facts on Wikimedia's housekeeping",
    )


def _keep_classes(given: _Given, selection: Selection) -> Path:
    """Returns a staged file of the classes' members."""
    given.db.execute(f"""
        CREATE TEMP TABLE subclasses AS SELECT subject, object FROM given WHERE relation = '{SUBCLASS_OF}';

        CREATE TEMP TABLE members AS
        WITH RECURSIVE classes(id) AS (
            SELECT unnest([{sql.listed(selection.classes)[1:-1]}])
            UNION SELECT subject FROM subclasses JOIN classes ON object = id)
        SELECT DISTINCT subject FROM given SEMI JOIN classes ON object = id WHERE {_TYPING}""")
    given.keep(f"WHERE {_TYPING} OR subject IN (FROM members)", "facts about other classes")
    return given.write("FROM members", "members")[0]
