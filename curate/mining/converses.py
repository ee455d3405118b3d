"""Relations that say the same the other way round, and the rules that differ only by them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product

from curate.graph.wordings import fill
from curate.logic.rules import Atom, Rule


def converses(rules: Iterable[Rule]) -> dict[str, list[str]]:
    """For each relation, those that hold the other way round, each implying the other. A symmetric one lists itself."""
    implied = {(rule.body[0].relation, rule.head[0].relation) for rule in rules if rule.template != "subrelation"}
    found = defaultdict(list)
    for a, b in sorted(implied):
        if (b, a) in implied:
            found[a].append(b)
    return dict(found)


def paraphrased_inverses(statements: Mapping[str, Sequence[str]]) -> Iterator[Rule]:
    """The inverse rules that relations' statements show, where a graph with gaps may not.

    "{o} was won by {s}" is one way to state a victory, and with its slots swapped it is how a winner is first stated.
    """
    turned = {fill(own[0], "{o}", "{s}"): relation for relation, own in statements.items()}
    for relation, own in statements.items():
        for other in sorted({turned[each] for each in own if each in turned} - {relation}):
            for body, head in ((relation, other), (other, relation)):
                yield Rule((Atom(body, "y", "x"),), (Atom(head, "x", "y"),))


def rewritings(rule: Rule, converses: Mapping[str, list[str]]) -> Iterator[Rule]:
    """The rule with any of its atoms turned round, and a negation's contrapositives."""
    if rule.template == "inverse":  # it says which relations are converses, so it cannot take that for granted
        return
    spellings = [
        [atom, *(Atom(other, atom.object, atom.subject) for other in converses.get(atom.relation, ()))]
        for atom in rule.atoms
    ]
    for atoms in product(*spellings):
        body, head = atoms[: len(rule.body)], atoms[len(rule.body) :]
        yield Rule(body, head, rule.negated)
        if rule.template == "negation":
            yield Rule(head, body, negated=True)
