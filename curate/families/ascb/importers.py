"""Importing ready quadruples from tables, and base questions from KGQA files."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from pydantic import Field

from curate.core.context import Context
from curate.core.family import Importer, ImportTerms, Job
from curate.core.items import Item, Provenance, Rejected
from curate.errors import InputError
from curate.families.ascb.contents import Quadruple
from curate.families.ascb.endpoints import EndpointOptions
from curate.families.ascb.kgqa import is_template, looks_like_kgqa, read_questions
from curate.families.ascb.kinds import repetition
from curate.families.ascb.screening import NoList, count_answers
from curate.files.streams import peeking
from curate.files.tables import read_table
from curate.files.text import open_text
from curate.progress import log

# In capitals, since an exact spelling wins: one published file has `q1` for a link, and `Q1` for the question.
_COLUMNS = ("Q1", "Q2", "Q3", "Q4")
_HEAD = 100_000


class TableOptions(ImportTerms):
    reject_repeats: bool = Field(False, description="Reject a row in which one question only repeats another.")


class KgqaOptions(ImportTerms, EndpointOptions):
    keep_uncounted: bool = Field(
        False, description="Keep questions whose answers cannot be counted, for agents to screen."
    )


class FromTables(Importer[TableOptions]):
    """Import quadruples from TSV, CSV, xlsx or JSONL with the columns Q1 to Q4."""

    kind = "ascb.quadruple"
    options = TableOptions

    def plan(self, options: TableOptions, context: Context) -> Iterator[Job]:
        for path in options.files:
            rows = list(read_table(path, _COLUMNS))
            if not rows:
                raise InputError(f"{path} has no quadruples under its header.")
            for row in rows:
                quadruple = Quadruple(**{name.lower(): " ".join(row[name].split()) for name in _COLUMNS})
                source = {"file": path.name, "row": row.line}
                if all(quadruple.questions) and (repeated := repetition(*quadruple.questions)):
                    if options.reject_repeats:
                        yield Job(Rejected(repeated, quadruple.model_dump(), source))
                        continue
                    log.warning("%s: %s. It is kept; --reject-repeats drops it.", row.where, repeated)
                origin = Provenance("imported", source, options.license or "unknown", options.credit)
                yield Job(Item(self.kind, quadruple, origin))


class FromKgqa(Importer[KgqaOptions]):
    """Import base questions with 2 to 100 answers from QALD, LC-QuAD or QAWiki."""

    kind = "ascb.question"
    options = KgqaOptions

    def recognises(self, path: Path) -> bool:
        with peeking():
            return looks_like_kgqa(_head(path))
        return False  # no text, so perhaps a workbook

    def plan(self, options: KgqaOptions, context: Context) -> Iterator[Job]:
        endpoint = options.connect(context)
        for path in options.files:
            for record in read_questions(path, _head(path)):
                question, source = record.question, {"file": path.name, "row": record.row}
                try:
                    if question is None:
                        raise NoList("no English question")
                    if is_template(question.text):
                        raise NoList("an unfinished template, with its braces")
                    count = count_answers(question.query, record.results, endpoint)
                    if count is None and not options.keep_uncounted:
                        raise NoList("no answers to count (see --endpoint and --keep-uncounted)")
                except NoList as reason:
                    yield Job(Rejected(str(reason), question.model_dump() if question else {}, source))
                    continue
                origin = Provenance(
                    "imported",
                    source | ({"counted_on": endpoint.source} if endpoint and record.results is None else {}),
                    options.license or record.license or "unknown",
                    options.credit or record.credit,
                    measures={"answers": count},
                )
                yield Job(Item(self.kind, question, origin))


def _head(path: Path) -> str:
    with open_text(path) as text:
        return text.read(_HEAD)
