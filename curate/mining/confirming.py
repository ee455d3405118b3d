"""Counting rules again on a SPARQL endpoint, with queries of bounded size."""

from collections.abc import Sequence
from dataclasses import dataclass

from curate.graph.endpoint import Endpoint, QueryOutOfMemory, QueryTimeout
from curate.graph.sparql import direct
from curate.logic.rules import Atom, Rule
from curate.progress import log, progress

_MIN_PAIRS = 100


@dataclass(frozen=True)
class Confirmation:
    support: int
    body_size: int
    whole: bool
    """Whether every pair was counted. If not, these are the first that the endpoint found: no random sample."""

    @property
    def confidence(self) -> float:
        return self.support / self.body_size if self.body_size else 0.0


def confirm(
    endpoint: Endpoint, rules: Sequence[Rule], max_pairs: int = 10_000, count_reflexive: bool = False
) -> dict[Rule, Confirmation]:
    """Recount each rule on at most `max_pairs` pairs of its body.

    A time-out halves the pairs. A rule that times out even on a hundred, or that the endpoint lacks the memory for, is
    left out, with a warning.
    """
    found = {}
    with progress("Confirming rules", len(rules)) as advance:
        for rule in rules:
            try:
                found[rule] = _recount(endpoint, rule, max_pairs, count_reflexive)
            except QueryOutOfMemory:
                log.warning("The endpoint ran out of memory on %s, so it is not confirmed.", rule)
            except QueryTimeout:
                log.warning("The endpoint timed out on %s, so it is not confirmed.", rule)
            advance()
    return found


def _recount(endpoint: Endpoint, rule: Rule, limit: int, reflexive: bool) -> Confirmation:
    predicates = {f"p{n}": direct(relation) for n, relation in enumerate(rule.relations)}
    try:
        rows = endpoint.select(_query(rule, reflexive), limit=limit, **predicates)
    except QueryTimeout as error:
        if limit <= _MIN_PAIRS or isinstance(error, QueryOutOfMemory):
            raise
        return _recount(endpoint, rule, max(limit // 2, _MIN_PAIRS), reflexive)
    pairs = {row["stated"] == "yes": int(row["pairs"]) for row in rows if "stated" in row}
    size = sum(pairs.values())
    return Confirmation(pairs.get(not rule.negated, 0), size, whole=size < limit)


def _query(rule: Rule, reflexive: bool) -> str:
    def pattern(atoms: tuple[Atom, ...]) -> str:
        triples = (f"?{atom.subject} $p{rule.relations.index(atom.relation)} ?{atom.object} ." for atom in atoms)
        # An unknown value has an IRI too, but is no entity.
        tests = [f"isIRI(?{a.object}) && !CONTAINS(STR(?{a.object}), '/.well-known/genid/')" for a in atoms]
        if not reflexive:
            tests += [f"?{atom.subject} != ?{atom.object}" for atom in atoms] + ["?x != ?z"] * (len(atoms) == 2)
        return f"{' '.join(triples)} FILTER({' && '.join(tests)})"

    return f"""SELECT ?stated (COUNT(*) AS ?pairs) {{
  {{ SELECT DISTINCT ?x ?{rule.variables[-1]} {{ {pattern(rule.body)} }} LIMIT $limit }}
  BIND(IF(EXISTS {{ {pattern(rule.head)} }}, 'yes', 'no') AS ?stated)
}} GROUP BY ?stated"""
