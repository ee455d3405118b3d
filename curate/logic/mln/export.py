"""A knowledge base in the syntax of Alchemy and of Tuffy.

The files hold the rules, the known facts and the query's relation. Those engines run plain MAP or marginal
inference over every pair of entities, so their answers can differ from ours.
"""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from typing import Literal

from curate.logic.mln.model import KnowledgeBase, WeightedRule
from curate.logic.rules import Atom

Syntax = Literal["alchemy", "tuffy"]


def export(kb: KnowledgeBase, syntax: Syntax) -> dict[str, str]:
    """The text of `prog.mln`, `evidence.db` and `query.db`, and `names.json`, which maps their names to ours."""
    used = [relation for rule in kb.rules for relation in rule.parsed.relations] + [fact[1] for fact in kb.facts]
    relations = _identifiers([*used, *(kb.query or ())[1:]], "R_")
    entities = _identifiers([*(name for fact in kb.facts for name in fact[::2]), *(kb.query or ())[:1]], "E_")
    heads = {atom.relation for rule in kb.rules if not rule.parsed.negated for atom in rule.parsed.head}
    derived = [name for relation, name in relations.items() if relation in {*heads, *(kb.query or ())[1:]}]

    # Tuffy closes the world of a starred predicate. Alchemy closes that of each one which is not queried.
    program = [
        f"{'*' * (syntax == 'tuffy' and name not in derived)}{name}(entity, entity)" for name in relations.values()
    ]
    program.append("")
    for number, rule in enumerate(kb.rules):
        program += _formulas(rule, relations, syntax, f"Witness{number + 1}")
    for relation, name in relations.items():
        if relation in kb.single_valued and name in derived:
            same = "y = z" if syntax == "alchemy" else "[y = z]"
            program.append(f"!{name}(x, y) v !{name}(x, z) v {same}.")
    witnesses = [f"Witness{n + 1}" for n, rule in enumerate(kb.rules) if rule.parsed.head[1:]]
    program[:0] = [f"{name}(entity, entity, entity)" for name in witnesses]

    queried = [f"{name}(x, y)" for name in derived]
    queried += [f"{name}(x, y, z)" for name in witnesses if syntax == "alchemy"]
    evidence = [f"{relations[r]}({entities[s]}, {entities[o]})" for s, r, o in kb.facts]
    names = {name: ours for mapping in (relations, entities) for ours, name in mapping.items()}
    return {
        "prog.mln": "\n".join(program) + "\n",
        "evidence.db": "\n".join(evidence) + "\n",
        "query.db": "".join(f"{atom}\n" for atom in queried),
        "names.json": json.dumps(names, indent=1, ensure_ascii=False) + "\n",
    }


def _formulas(weighted: WeightedRule, relations: dict[str, str], syntax: Syntax, witness: str) -> list[str]:
    def text(atom: Atom) -> str:
        return f"{relations[atom.relation]}({atom.subject}, {atom.object})"

    rule, weight = weighted.parsed, format(Decimal(str(weighted.weight)), "f")
    doubts = " v ".join(f"!{text(atom)}" for atom in rule.body)
    if len(rule.head) == 1:
        return [f"{weight} {doubts} v {'!' * rule.negated}{text(rule.head[0])}"]
    # A predicate stands for the conjunction. Tuffy takes clauses only, and Alchemy would expand the conjunction into
    # 2^n clauses for n entities, and divide the weight among them.
    some = f"{witness}(x, y, z)"
    soft = f"{doubts} v (EXIST y {some})" if syntax == "alchemy" else f"EXIST y {doubts} v {some}"
    return [f"{weight} {soft}", *(f"!{some} v {text(atom)}." for atom in rule.head)]


def _identifiers(names: Iterable[str], prefix: str) -> dict[str, str]:
    """ASCII names that differ even when case is ignored, since Tuffy makes database tables of them."""
    found: dict[str, str] = {}
    taken, numbers = set[str](), Counter[str]()  # names in another script all have one stem
    for name in dict.fromkeys(names):
        plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
        identifier = stem = prefix + re.sub(r"[^A-Za-z0-9]+", "_", plain).strip("_")[:40]
        while identifier.lower() in taken:
            numbers[stem.lower()] += 1
            identifier = f"{stem}_{numbers[stem.lower()] + 1}"
        taken.add(identifier.lower())
        found[name] = identifier
    return found
