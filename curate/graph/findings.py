"""What a reader finds in a source, as lines of text."""

import io
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import BinaryIO

from curate.files.text import tidy

# Reasons for leaving something out that several readers give.
VALUES = "values that are not entities, and text in other languages"
UNKNOWN = "unknown values and no-values"
STRUCTURE = "triples on statements, references, sitelinks and properties"

COLUMNS = {
    "facts": {"subject": "VARCHAR", "relation": "VARCHAR", "object": "VARCHAR"},
    "labels": {"id": "VARCHAR", "rank": "INTEGER", "label": "VARCHAR"},
    "aliases": {"id": "VARCHAR", "alias": "VARCHAR"},
    "complete": {"id": "VARCHAR"},
    "constrained": {"id": "VARCHAR"},
}
_PRINTABLE = bytes(range(32, 127))
_CONTROL = re.compile(r"[\x00-\x1f]+")


def _cell(text: str) -> str:
    return text if text.isprintable() else _CONTROL.sub(" ", text)


class Findings:
    """Each table of `COLUMNS` goes to its file, or by default into memory."""

    def __init__(self, files: Mapping[str, BinaryIO] | None = None) -> None:
        self._files = files or {name: io.BytesIO() for name in COLUMNS}
        self.left_out: Counter[str] = Counter()
        self.is_slice = False  # only subjects and `complete` entities have all their facts

    def _add(self, table: str, *cells: str) -> None:
        line = "\t".join(cells if "".join(cells).isprintable() else map(_cell, cells))
        self._files[table].write(f"{line}\n".encode(errors="replace"))

    def fact(self, subject: str, relation: str, object: str) -> None:
        self._add("facts", subject, relation, object)

    def facts_about(self, subject: str, facts: Sequence[tuple[str, str]]) -> None:
        """Each (relation, object), quicker than one at a time."""
        lines = f"{subject}\t" + f"\n{subject}\t".join(map("\t".join, facts)) + "\n"
        if lines.isascii() and len((clean := lines.encode()).translate(None, _PRINTABLE)) == 3 * len(facts):
            self.fact_lines(clean)
        else:
            for relation, object in facts:
                self.fact(subject, relation, object)

    def fact_lines(self, lines: bytes) -> None:
        """Many facts at once, as lines of three clean cells parted by tabs."""
        self._files["facts"].write(lines)

    def label(self, id: str, text: str, rank: int) -> None:
        """Of an entity or a relation. The lowest rank wins."""
        if text := tidy(_cell(text)):
            self._add("labels", id, str(rank), text)

    def alias(self, id: str, text: str) -> None:
        if text := tidy(_cell(text)):
            self._add("aliases", id, text)

    def complete(self, id: str) -> None:
        self.is_slice = True
        self._add("complete", id)

    def constrained(self, relation: str) -> None:
        self._add("constrained", relation)

    def extend(self, other: "Findings") -> None:
        for name, file in other._files.items():
            file.seek(0)
            self._files[name].write(file.read())
        self.left_out.update(other.left_out)
        self.is_slice |= other.is_slice
