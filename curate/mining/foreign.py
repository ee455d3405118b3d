"""Rules as AMIE and AnyBURL print them.

AMIE      ?a  spouse  ?f  ?f  child  ?b   => ?a  child  ?b
AnyBURL   child(X,Y) <= spouse(X,A), child(A,Y)
"""

import re

from curate.errors import InputError
from curate.files.text import tidy
from curate.graph.terms import plain_id
from curate.logic.rules import MAX_RULE_LENGTH, Atom, Rule

_OURS = re.compile(r"\)\s*(->|→)")
_AMIE = re.compile(r"(?=.*\?\w).*\s=>\s.*")
_ANYBURL = re.compile(r".*\)\s*<=(\s.*)?")
_VARIABLE = re.compile(r"\?\w+|[A-Z]")
_CALL = re.compile(r"(.+?)\((.+?),\s*(.+)\)")


class Unsupported(InputError):
    """The rule can be read, but fits no template."""


def is_foreign(text: str) -> bool:
    return len(text) <= MAX_RULE_LENGTH and not _OURS.search(text) and bool(_AMIE.match(text) or _ANYBURL.match(text))


def listed_rule(line: str) -> str | None:
    """The rule in a line of either miner's output, which has measures beside it and a log around it."""
    return next(filter(is_foreign, (tidy(cell).strip('"') for cell in line.split("\t"))), None)


def is_listing(text: str) -> bool:
    return not _OURS.search(text) and any(map(listed_rule, text.splitlines()))


def parse_foreign(text: str) -> Rule:
    """Raises `Unsupported` with the reason, or `InputError` for text that is no rule."""
    if _ANYBURL.match(text):
        conclusion, _, premises = text.partition("<=")
        body, head = _calls(premises), _calls(conclusion)
    else:
        premises, _, conclusion = text.partition("=>")
        body, head = _triples(premises), _triples(conclusion)
    if not all(_VARIABLE.fullmatch(name) for atom in body + head for name in atom.variables):
        raise Unsupported("it names an entity, where the templates have only variables")
    if len(body) not in (1, 2) or len(head) != 1:
        raise Unsupported("the templates have one or two atoms in the body")
    try:
        return Rule(body, head)
    except InputError as error:
        raise Unsupported(str(error)) from None


def _triples(text: str) -> tuple[Atom, ...]:
    words = re.split(r"\s{2,}", text.strip())  # a name may have single spaces in it
    if len(words) % 3:
        words = text.split()
    if len(words) % 3:
        raise InputError(f"Cannot read {text.strip()!r} as AMIE's atoms, each a subject, a relation and an object.")
    return tuple(Atom(plain_id(words[n + 1]), words[n], words[n + 2]) for n in range(0, len(words), 3))


def _calls(text: str) -> tuple[Atom, ...]:
    atoms = []
    for call in filter(None, re.split(r"(?<=\)),\s+", text.strip())):
        # A relation's name may have brackets in it, and so may an entity's.
        if not (parts := re.fullmatch(r"(.+)\((\??\w+),\s*(\??\w+)\)", call) or _CALL.fullmatch(call)):
            raise InputError(f"Cannot read {call!r} as one of AnyBURL's atoms, such as spouse(X,Y).")
        atoms.append(Atom(plain_id(parts[1]), parts[2], parts[3]))
    return tuple(atoms)
