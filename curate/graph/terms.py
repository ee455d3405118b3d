"""Terms as RDF, SPARQL results and KGTK write them in the cells of a table."""

import re
from dataclasses import dataclass

from curate.files.text import tidy
from curate.graph.wikidata import short_id

_STRING = r'"(?:[^"\\\t]|\\.)*+"'
_TAGGED = re.compile(r"""(?:"(.*)"|'?(.*)')@([a-z]{2,3}(?:-[a-zA-Z0-9]+)*)""", re.DOTALL)  # KGTK's has apostrophes
_TYPED = re.compile(r'"(.*)"\^\^(\S+)', re.DOTALL)
_KGTK_DATE_OR_PLACE = re.compile(r"\^[+-]?\d{4,}(-\d\d\S*)?(/\d+)?|@[+-]?[\d.]+/[+-]?[\d.]+")
_NUMBER_OR_TRUTH = re.compile(r"[+-]?\.?\d[\d.]*([eE][+-]?\d+)?(\[.*\])?(Q\d+)?|[Tt]rue|[Ff]alse")
_ESCAPE = re.compile(r"""\\(?:u([0-9a-fA-F]{4})|U(000[0-9a-fA-F]{5})|([tnr])|(["'\\|]))""")
_PLAIN_STRING_CELL = re.compile(rf"(?<=\t){_STRING}(?=\t|\s*\.?$)")
_FINAL_DOT = re.compile(r"""(?:\s|(?<=[>"])|(?<=["']@\w\w))\.\Z""")


@dataclass(frozen=True)
class Value:
    """A literal. `language` is empty for plain text, and None for a date, a number or the like."""

    text: str
    language: str | None


def _unescaped(text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        code = escape[1] or escape[2]
        return chr(int(code, 16)) if code else escape[4] or " "

    if "\\" not in text:
        return text
    halves = _ESCAPE.sub(character, text).encode("utf-16", "surrogatepass")  # an emoji may be two escapes
    return tidy(halves.decode("utf-16", "replace"))


def plain_id(name: str) -> str:
    """`Ana_Li` for `<Ana_Li>`, and `Q42` for any of its long forms."""
    name = short_id(name)
    if name.startswith("<") and (bracketed := re.fullmatch("<([^<>]+)>", name)):
        return _unescaped(bracketed[1])
    return name


def term(cell: str, strict: bool = False) -> str | Value:
    """An id, or a literal. A bare `1984` is a name, unless the table is `strict`ly one of terms."""
    if '"' in cell or "'" in cell:
        if tagged := _TAGGED.fullmatch(cell):
            return Value(_unescaped(tagged[1] or tagged[2] or ""), tagged[3].lower())
        if typed := _TYPED.fullmatch(cell):
            return Value(_unescaped(typed[1]), "" if typed[2].endswith((":string", "#string>")) else None)
    if (cell[:1] in "^@" and _KGTK_DATE_OR_PLACE.fullmatch(cell)) or (strict and _NUMBER_OR_TRUTH.fullmatch(cell)):
        return Value(cell, None)
    return plain_id(cell)


def without_final_dot(cell: str) -> str:
    """The dot that ends a triple is no part of its object. That of `Sammy Davis Jr.` is."""
    return _FINAL_DOT.sub("", cell).rstrip() if cell.endswith(".") else cell


def with_typed_strings(line: str) -> str:
    """A line of terms with each `"text"` given its type, or its quotes would be taken for a spreadsheet's."""
    if '"' not in line or line.startswith('"'):
        return line
    return _PLAIN_STRING_CELL.sub(r"\g<0>^^xsd:string", line)
