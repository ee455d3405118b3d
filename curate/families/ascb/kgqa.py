"""Reading the question files of QALD, LC-QuAD and QAWiki."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from curate.errors import InputError
from curate.families.ascb.contents import Question
from curate.families.ascb.matching import normalise
from curate.files.documents import read_jsonl
from curate.files.text import fold, read_text, tidy

_LINKS = {"P41": "broader", "P42": "narrower", "P77": "disjoint"}
_QUERY = "P11"
_PLACEHOLDERS = {"", "na", "n a", "n a n a", "none", "null"}
_TURTLE = re.compile(r"^\s*(@prefix|prefix)\s|^<\S+> <", re.IGNORECASE | re.MULTILINE)
_KGQA_KEY = re.compile(r'"(questions|sparql\w*|claims|paraphrased_question|query)"\s*:', re.IGNORECASE)
_TEXT_KEYS = ("question", "corrected_question", "body", "paraphrased_question", "paraphrases")
_QUERY_KEYS = (
    *(("sparql_wikidata",), ("sparql",), ("sparql_query",)),
    *(("query", "sparql"), ("query",), ("sparql_dbpedia18",)),
)
_QAWIKI = {"license": "CC0-1.0", "credit": "QAWiki and its contributors"}


@dataclass(frozen=True)
class Record:
    row: int | str
    """Its place in the file, from 1, or its id in QAWiki."""
    question: Question | None
    """None where it has no English text."""
    results: Mapping[str, Any] | None = None
    """The answers that the file gives, as SPARQL's JSON results."""
    license: str | None = None
    credit: str | None = None


def looks_like_kgqa(head: str) -> bool:
    """From a file's first characters."""
    if head.lstrip().startswith(("[", "{")):
        return bool(_KGQA_KEY.search(head)) and not re.search(r'"q4"\s*:\s*"', head, re.IGNORECASE)
    return bool(_TURTLE.search(head))


def read_questions(path: Path, head: str) -> list[Record]:
    """The file's questions, whichever layout it has."""
    if _TURTLE.search(head) and not head.lstrip().startswith(("[", "{")):
        records = list(_qawiki(_turtle_entities(path)))
    else:
        entries = [entry for _, entry in read_jsonl(path)]
        if len(entries) == 1 and (inner := _get(entries[0], "questions") or _get(entries[0], "entities")):
            entries = list(inner.values()) if isinstance(inner, dict) else _listed(inner)
        if any(_get(entry, "claims") for entry in entries):
            records = list(_qawiki({str(_get(entry, "id")): _json_entity(entry) for entry in entries}))
        else:
            records = [_record(row, entry) for row, entry in enumerate(entries, 1)]
    if not any(record.question for record in records):
        raise InputError(f"{path} has no English question in the layout of QALD, LC-QuAD or QAWiki.")
    return records


def _get(entry: Any, *keys: str) -> Any:
    """The value at the end of the keys, in any case, or None."""
    for key in keys:
        members = entry.items() if isinstance(entry, dict) else ()
        entry = next((value for name, value in members if fold(name) == fold(key)), None)
    return entry


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _english(value: Any) -> list[str]:
    """A text, a list of texts, or QALD's list of translations."""
    texts = []
    for entry in _listed(value):
        if isinstance(entry, dict) and normalise(str(_get(entry, "language") or "en")).split()[:1] == ["en"]:
            entry = _get(entry, "string") or _get(entry, "value")
        if isinstance(entry, str) and re.search(r"\w", entry) and normalise(entry) not in _PLACEHOLDERS:
            texts.append(" ".join(entry.split()))
    return texts


def is_template(text: str) -> bool:
    """LC-QuAD has many questions such as "What is the {capital} of <Peru>?"."""
    return bool(re.search(r"\{[^{}]*\}|<[^<>\s][^<>]*>", text))


def _question(texts: Iterable[str], query: Any, **links: tuple[str, ...]) -> Question | None:
    distinct: dict[str, str] = {}
    for text in texts:
        distinct.setdefault(normalise(text), text)
    if not distinct:
        return None
    first, *others = distinct.values()
    others = [text for text in others if not is_template(text)]
    return Question(text=first, paraphrases=tuple(others), query=query if isinstance(query, str) else None, **links)


def _record(row: int, entry: Any) -> Record:
    texts = [text for key in _TEXT_KEYS for text in _english(_get(entry, key))]
    texts.sort(key=is_template)  # a paraphrase that someone wrote goes before a question that no one finished
    query = next(filter(None, (_get(entry, *keys) for keys in _QUERY_KEYS)), None)
    answers = _listed(_get(entry, "answers") or _get(entry, "answer"))
    results = next((each for each in answers if isinstance(each, dict) and {"results", "boolean"} & each.keys()), None)
    if answers and results is None:
        results = {"results": {"bindings": [{"answer": each} for each in answers]}}
    return Record(row, _question(texts, query), results)


_Entity = Mapping[str, list[str]]
"""A Wikibase entity's English `label` and `alias`, and the values of each property."""


def _qawiki(entities: Mapping[str, _Entity]) -> Iterator[Record]:
    for id in sorted(entities, key=lambda id: (len(id), id)):
        entity = entities[id]
        if entity.get(_QUERY):
            links = {
                name: tuple(
                    sorted(text for to in entity.get(link, ()) for text in entities.get(to, {}).get("label", ()))
                )
                for link, name in _LINKS.items()
            }
            texts = _english([*entity.get("label", ()), *sorted(entity.get("alias", ()))])
            yield Record(id, _question(texts, min(entity[_QUERY]), **links), None, **_QAWIKI)


def _json_entity(entry: Any) -> _Entity:
    entity = {"label": _english(_get(entry, "labels", "en")), "alias": _english(_get(entry, "aliases", "en"))}
    for name in (_QUERY, *_LINKS):
        values = [_get(claim, "mainsnak", "datavalue", "value") for claim in _listed(_get(entry, "claims", name))]
        entity[name] = [str(_get(value, "id") or value) for value in values if value]
    return entity


def _turtle_entities(path: Path) -> Mapping[str, _Entity]:
    import pyoxigraph as ox

    entities: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    try:
        for triple in ox.parse(read_text(path), ox.RdfFormat.TURTLE, lenient=True):
            subject, predicate, object = triple.subject, triple.predicate.value, triple.object
            if not isinstance(subject, ox.NamedNode) or not isinstance(object, ox.NamedNode | ox.Literal):
                continue
            entity, name = entities[subject.value.rpartition("/")[2]], re.split("[/#]", predicate)[-1]
            if isinstance(object, ox.NamedNode):
                if name in _LINKS and "/prop/direct/" in predicate:
                    entity[name].append(object.value.rpartition("/")[2])
            elif name == _QUERY and "/prop/direct/" in predicate:
                entity[name].append(tidy(object.value))
            elif name in ("label", "altLabel") and object.language == "en":
                entity["label" if name == "label" else "alias"].append(tidy(object.value))
    except SyntaxError as error:
        raise InputError(f"{path}, line {error.lineno}: not valid Turtle: {error.msg}") from error
    return entities
