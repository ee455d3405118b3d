"""Choosing what to keep of a source."""

from dataclasses import dataclass, replace

import duckdb

from curate.errors import InputError
from curate.files.text import tidy
from curate.graph import sql
from curate.graph.housekeeping import WIKIMEDIA_CLASSES, WIKIMEDIA_PROPERTIES
from curate.graph.staging import Staging
from curate.graph.terms import plain_id
from curate.graph.wikidata import INSTANCE_OF, RDF_TYPE, SUBCLASS_OF, checked_language

FACT = ("subject", "relation", "object")
TYPING = (INSTANCE_OF, "instance_of", "instance of", "rdf:type", RDF_TYPE)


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


def selects_all(staged: Staging, selection: Selection) -> bool:
    """Whether `select` has nothing to do."""
    return not (selection.classes or selection.properties or (staged.from_wikidata and not selection.keep_housekeeping))


def select(db: duckdb.DuckDBPyConnection, staged: Staging, selection: Selection) -> None:
    """Delete from `given` what the selection leaves out, and count it."""
    typing = f"relation IN {sql.listed(TYPING)}"

    def leave_out(reason: str, condition: str) -> None:
        staged.left_out[reason] += sql.count(db, f"DELETE FROM given WHERE {condition}")

    if staged.from_wikidata and not selection.keep_housekeeping:
        # All of its classes, since a real person or place now and then has one of these by mistake.
        wikimedia = f"object IN {sql.listed(WIKIMEDIA_CLASSES)}"
        db.execute(
            f"CREATE TABLE pages AS SELECT subject FROM given WHERE {typing} GROUP BY ALL HAVING bool_and({wikimedia})"
        )
        unasked = [id for id in WIKIMEDIA_PROPERTIES if id not in selection.properties]
        leave_out(
            "facts on Wikimedia's housekeeping",
            f"relation IN {sql.listed(['', *unasked])} OR subject IN (FROM pages) OR object IN (FROM pages)",
        )
    if selection.classes:
        staged.is_slice = True
        db.execute(f"""
            CREATE TABLE members AS
            WITH RECURSIVE classes(id) AS (
                SELECT unnest([{sql.listed(selection.classes)[1:-1]}])
                UNION SELECT subject FROM given JOIN classes ON object = id WHERE relation = '{SUBCLASS_OF}')
            SELECT DISTINCT subject FROM given WHERE {typing} AND object IN (FROM classes)""")
        leave_out("facts about other classes", f"NOT {typing} AND subject NOT IN (FROM members)")
    if selection.properties:
        leave_out("facts of other properties", f"NOT {typing} AND relation NOT IN {sql.listed(selection.properties)}")
    if selection.classes or selection.properties:
        db.execute(f"CREATE TABLE used AS SELECT DISTINCT unnest([subject, object]) FROM given WHERE NOT {typing}")
        db.execute(f"DELETE FROM given WHERE {typing} AND subject NOT IN (FROM used)")
