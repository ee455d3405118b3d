"""Rules over binary relations, and their text.

    subrelation   a(x,y) -> b(x,y)
    symmetric     a(y,x) -> a(x,y)
    inverse       a(y,x) -> b(x,y)
    chain         a(x,y) & b(y,z) -> c(x,z)               each of a and b in either direction
    existential   c(x,z) -> exists y: a(x,y) & b(y,z)     likewise
    negation      a(x,y) -> !b(x,y)   a(x,y) -> !b(y,x)
    negated_chain a(x,y) & b(y,z) -> !c(x,z)              each of a and b in either direction

A relation that is not a plain word is written as a JSON string.
"""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, NoReturn, get_args

from curate.errors import InputError

Template = Literal["subrelation", "symmetric", "inverse", "chain", "existential", "negation", "negated_chain"]
TEMPLATES: tuple[Template, ...] = get_args(Template)

MAX_RULE_LENGTH = 4000

_WORD = re.compile(r"\w+")
_TOKEN = re.compile(r'\w+|"(?:[^"\\]|\\.)*"|->|\S')
_SYMBOLS = {"→": "->", "∧": "&", "¬": "!", "∃": "exists"}

# The variables of a chain's body and head as construction leaves them. A miner makes thousands of these.
_CANONICAL = {((a, b), (("x", "z"),), False) for a in [("x", "y"), ("y", "x")] for b in [("y", "z"), ("z", "y")]}


class Atom(NamedTuple):
    """`relation(subject,object)`, where the subject and the object are variables."""

    relation: str
    subject: str
    object: str

    def __str__(self) -> str:
        name = self.relation if _WORD.fullmatch(self.relation) else json.dumps(self.relation, ensure_ascii=False)
        return f"{name}({self.subject},{self.object})"

    @property
    def variables(self) -> tuple[str, str]:
        return self.subject, self.object


@dataclass(frozen=True, order=True)
class Rule:
    """A rule of one of the templates. `head` has two atoms if it is existential, and one otherwise.

    Construction renames the variables and orders the atoms as the templates do, so rules that say the same are
    equal. Any other shape raises `InputError`.
    """

    body: tuple[Atom, ...]
    head: tuple[Atom, ...]
    negated: bool = False

    def __post_init__(self) -> None:
        if (tuple(a[1:] for a in self.body), tuple(a[1:] for a in self.head), self.negated) in _CANONICAL:
            object.__setattr__(self, "body", tuple(self.body))
            object.__setattr__(self, "head", tuple(self.head))
            return
        names = _canonical_names(self)
        for side in ("body", "head"):
            atoms = (Atom(a.relation, names[a.subject], names[a.object]) for a in getattr(self, side))
            object.__setattr__(self, side, tuple(sorted(atoms, key=lambda atom: "x" not in atom.variables)))

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Generators look rules up thousands of times for each item."""
        return hash((self.body, self.head, self.negated))

    def __getstate__(self) -> dict[str, object]:
        """Without the hash, since another process hashes strings in another way."""
        return {"body": self.body, "head": self.head, "negated": self.negated}

    def __str__(self) -> str:
        prefix = "!" if self.negated else "exists y: " if len(self.head) == 2 else ""
        return f"{' & '.join(map(str, self.body))} -> {prefix}{' & '.join(map(str, self.head))}"

    @property
    def template(self) -> Template:
        if self.negated:
            return "negation" if len(self.body) == 1 else "negated_chain"
        if len(self.atoms) == 3:
            return "chain" if len(self.body) == 2 else "existential"
        body, head = self.atoms
        if body.variables == head.variables:
            return "subrelation"
        return "symmetric" if body.relation == head.relation else "inverse"

    @property
    def atoms(self) -> tuple[Atom, ...]:
        return self.body + self.head

    @property
    def relations(self) -> tuple[str, ...]:
        """Each relation once, in the order of the text."""
        return tuple(dict.fromkeys(atom.relation for atom in self.atoms))

    @property
    def variables(self) -> tuple[str, ...]:
        return ("x", "y", "z")[: len(self.atoms)]


def _canonical_names(rule: Rule) -> dict[str, str]:
    shape = len(rule.body), len(rule.head)
    edges = {frozenset(atom.variables) for atom in rule.atoms}
    variables = frozenset[str]().union(*edges)
    if any(len(edge) == 1 for edge in edges):
        raise InputError("an atom needs two different variables")
    if shape == (1, 1):
        if len(edges) > 1:
            raise InputError("the body and the head must have the same two variables")
        return dict(zip((rule.body if rule.negated else rule.head)[0].variables, "xy", strict=True))
    if rule.negated and len(rule.head) > 1:
        raise InputError("a negation has one atom in its head, as in a(x,y) -> !b(x,y)")
    if shape not in ((2, 1), (1, 2)):
        raise InputError("a rule has one atom on one side, and one or two on the other")
    if len(edges) != 3 or len(variables) != 3:
        raise InputError("three atoms must link three variables, as in a(x,y) & b(y,z) -> c(x,z)")
    x, z = min(rule.body, rule.head, key=len)[0].variables
    (y,) = variables - {x, z}
    return {x: "x", y: "y", z: "z"}


def parse_rule(text: str) -> Rule:
    """Read a rule, with any variable names, in ASCII or with `→ ∧ ¬ ∃`. Raises `InputError`."""
    try:
        if len(text) > MAX_RULE_LENGTH:
            raise InputError(f"it is longer than {MAX_RULE_LENGTH:,} characters")
        return _Parser(text).rule()
    except InputError as error:
        shown = text if len(text) <= 200 else text[:200] + "..."
        raise InputError(f"Cannot read the rule {shown!r}: {error}.") from None


class _Parser:
    def __init__(self, text: str) -> None:
        tokens = [(_SYMBOLS.get(found[0], found[0]), found.start()) for found in _TOKEN.finditer(text)]
        self._stack = [("", len(text)), *reversed(tokens)]

    def rule(self) -> Rule:
        body = self._atoms()
        self._expect("->", "'&' or '->'")
        negated, witness = self._accept("!"), None
        if self._next == "exists" and self._stack[-2][0] != "(":  # a relation may be called `exists`
            self._stack.pop()
            witness = self._variable()
            self._expect(":", "':'")
        head = self._atoms()
        self._expect("", "'&' or the end")
        free = {v for atom in head for v in atom.variables} - {v for atom in body for v in atom.variables}
        if witness is not None and witness not in free:
            raise InputError(f"the variable after 'exists', {witness}, must be in the head and not in the body")
        if unbound := sorted(free - {witness}):
            raise InputError(f"the head's variable {unbound[0]} is neither in the body nor after 'exists'")
        return Rule(body, head, negated)

    def _atoms(self) -> tuple[Atom, ...]:
        atoms = [self._atom()]
        while self._accept("&"):
            atoms.append(self._atom())
        return tuple(atoms)

    def _atom(self) -> Atom:
        relation = self._relation()
        self._expect("(", "'(' (put double quotes round a relation that is not a plain word)")
        subject = self._variable()
        self._expect(",", "','")
        object_ = self._variable()
        self._expect(")", "')'")
        return Atom(relation, subject, object_)

    def _relation(self) -> str:
        if not self._next.startswith('"'):
            return self._word("a relation")
        try:
            name: str = json.loads(self._next)
            name.encode()  # an escape can spell half a surrogate pair
        except ValueError:
            name = ""
        if not name:
            self._fail("a relation's name as a JSON string")
        self._stack.pop()
        return name

    def _variable(self) -> str:
        return self._word("a variable")

    def _word(self, wanted: str) -> str:
        if not _WORD.fullmatch(self._next):
            self._fail(wanted)
        return self._stack.pop()[0]

    @property
    def _next(self) -> str:
        return self._stack[-1][0]

    def _accept(self, token: str) -> bool:
        found = self._next == token
        if found:
            self._stack.pop()
        return found

    def _expect(self, token: str, wanted: str) -> None:
        if not self._accept(token):
            self._fail(wanted)

    def _fail(self, wanted: str) -> NoReturn:
        token, position = self._stack[-1]
        found = repr(token[:40]) if token else "the end"
        raise InputError(f"at character {position + 1}, expected {wanted} but found {found}")
