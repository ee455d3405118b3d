"""Derives a quadruple's answers again, by running its queries on its facts. The generator runs no SPARQL on them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from curate.core.items import Check
from curate.families.ascb.contents import FEWEST_ANSWERS, MOST_ANSWERS, Proof, Quadruple

# Queries may come from a stranger's release. These shapes cannot reach the network (SERVICE) or run for long.
_IRI = r"<[^<>\"{}|^`\\\s]+>"
_BASE = rf"(?:\?answer \^?{_IRI} {_IRI}|{_IRI} \^?{_IRI} \?answer) \."
_WHOLE = re.compile(rf"SELECT DISTINCT \?answer WHERE \{{ {_BASE} \}}")
_PART = re.compile(
    rf"SELECT DISTINCT \?answer WHERE \{{ (?P<base>{_BASE}) "
    rf"\?answer (?P<split>{_IRI}) (?:\?place \. \?place (?P<onward>{_IRI}) )?\?value \. "
    rf"FILTER\(\?value (?P<test>!?=) (?P<value>{_IRI})\) \}}"
)
_NEGATION = re.compile(
    r"\b(not|cannot|no|never|non|neither|lack(s|ed|ing)?|outside|elsewhere|without|except|excluding|besides|apart from"
    r"|aside from|leaving out|(other|another|different|rather)( \w+){0,3} (than|from))\b|n['’]t\b",
    re.IGNORECASE,
)
_COMPARISON = re.compile(r"\b(same|shares?|shared)\b", re.IGNORECASE)


def verify(quadruple: Quadruple, proof: Proof) -> Check:
    """Proved, if the queries give the stated answers and these make a true dichotomy."""
    fault = _fault_in_proof(proof) or fault_in_wording(quadruple, proof)
    return Check.failed(fault) if fault else Check.proved()


def run_queries(queries: Sequence[str], facts: Iterable[Sequence[str]]) -> list[set[str]]:
    """The IRIs that each query finds among the facts. Raises ValueError for a query or a fact that cannot be used."""
    from pyoxigraph import NamedNode, Quad, QuerySolutions, Store

    if not all(_WHOLE.fullmatch(query) or _PART.fullmatch(query) for query in queries):
        raise ValueError("a query is not of a shape that this family writes")
    store = Store()
    store.extend(Quad(NamedNode(subject), NamedNode(relation), NamedNode(value)) for subject, relation, value in facts)
    try:
        results = [store.query(query) for query in queries]
    except SyntaxError as error:
        raise ValueError(str(error)) from error
    return [{row["answer"].value for row in rows} for rows in results if isinstance(rows, QuerySolutions)]


def _fault_in_proof(proof: Proof) -> str | None:
    try:
        found = run_queries(proof.queries, proof.facts)
    except ValueError as error:
        return f"queries cannot be run: {error}"
    labels = {entity.iri: entity.label for entity in proof.entities}
    for number, (iris, stated) in enumerate(zip(found, proof.answers, strict=True), 1):
        if not iris <= labels.keys() or sorted(labels[iri] for iri in iris) != sorted(stated):
            return f"wrong answers: a{number} is not what its query finds"
    whole, again, part, rest = found
    if len(set(proof.answers[0])) < len(whole):
        return "answers share a label"
    if not FEWEST_ANSWERS <= len(whole) <= MOST_ANSWERS:
        return f"too few or too many answers: {len(whole)}"
    if whole != again:
        return "Q2 is not equivalent to Q1"
    if not part or not rest or part & rest or part | rest != whole:
        return "no true dichotomy: Q3 and Q4 must be non-empty, disjoint, and together Q1"
    affirmed = _PART.fullmatch(proof.queries[2])
    if not affirmed or (affirmed["test"], affirmed["value"]) != ("=", f"<{proof.value}>"):
        return "queries do not fit the item: Q3 must ask for the splitting value"
    if f"<{proof.anchor}>" not in affirmed["base"].split() or affirmed["split"] in affirmed["base"]:
        return "queries do not fit the item: Q3 must name the anchor, and split by another relation"
    values = Counter(subject for subject, relation, _ in set(proof.facts) if f"<{relation}>" == affirmed["split"])
    if any(values[answer] != 1 for answer in whole):
        return "no true dichotomy: an answer has several values of the splitting relation"
    if affirmed["onward"] and _has_several_values(proof.facts, affirmed["onward"]):
        return "no true dichotomy: a place lies in several countries"
    own = (proof.anchor, affirmed["split"][1:-1], proof.value)
    if proof.by_comparison and (own not in proof.facts or values[proof.anchor] != 1 or affirmed["onward"]):
        return "queries do not fit the item: the splitting value must be the anchor's only one"
    return None


def _has_several_values(facts: Iterable[tuple[str, str, str]], relation: str) -> bool:
    subjects = [subject for subject, each, _ in set(facts) if f"<{each}>" == relation]
    return len(set(subjects)) < len(subjects)


def denials(question: str) -> int:
    return len(_NEGATION.findall(question))


def fault_in_wording(quadruple: Quadruple, proof: Proof) -> str | None:
    """What code can see of a mismatch between the English and the queries. The rest is for people to judge."""
    value = proof.label(proof.value)
    for number, question in enumerate(quadruple.questions, 1):
        for name in proof.names if number > 2 else proof.names[:1]:
            if not name or name not in question:
                return f'wording does not fit the queries: Q{number} must name "{name}"'
    if proof.by_comparison and not _COMPARISON.search(quadruple.q3):
        return f'wording does not fit the queries: Q3 must ask for "the same" as "{proof.names[0]}"'
    if denials(quadruple.q4) <= denials(quadruple.q3):
        return f'wording does not fit the queries: Q3 must affirm "{value}", and Q4 deny it'
    return None
