"""The verifier's check of proofs: Z3 confirms each line from what it cites, and that no proof is shorter."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from curate.families.logicbench.contents import Line, Scenario, answer_of, formulas_of, is_plain_fact
from curate.logic.fol import FormulaError, Theory, Undecided, negate, parse_formula
from curate.logic.fol import formulas as f
from curate.logic.fol.finite import FiniteFirst

_MOST_CHECKS = 20_000


class WrongProof(Exception):
    """Its message says which proof, and why."""


@dataclass(frozen=True)
class Measures:
    steps: int
    """How many statements it cites, other than plain facts."""
    case_depth: int
    """How deep its suppositions are nested. One that only names something, to reason about it, is no case."""


def check_proofs(scenario: Scenario, proofs: Sequence[Sequence[Line]], shortest: Sequence[bool]) -> list[Measures]:
    """`shortest` says of each proof whether it claims to be. Raises `WrongProof` or `Undecided`."""
    statements, answers = formulas_of(scenario.statements), list(map(answer_of, scenario.queries))
    named = frozenset(f.constants(*statements, *answers))
    readings = [_Reading(number, statements, named) for number in range(1, len(proofs) + 1)]
    for reading, proof, answer in zip(readings, proofs, answers, strict=True):
        reading.read(proof, answer)

    doubts = {doubt: where for reading in reversed(readings) for doubt, where in reading.doubts}
    theory = Theory(list(doubts), distinct_names=True)
    for index, where in enumerate(doubts.values()):
        if theory.satisfiable([index]):
            raise WrongProof(f"{where} does not follow from what it cites")

    rules = [index for index, statement in enumerate(statements) if not is_plain_fact(statement)]
    facts = list(filter(is_plain_fact, statements))
    theory = FiniteFirst([*(statements[index] for index in rules), *map(negate, answers)], facts)
    measures = []
    for place, reading in enumerate(readings):
        used = [at for at, index in enumerate(rules) if index + 1 in reading.cited]
        if shortest[place] and _Search(theory, len(rules) + place, len(used)).finds_shorter(range(len(rules)), used):
            raise WrongProof(f"query {place + 1} has a proof of fewer than {len(used)} steps")
        measures.append(Measures(len(used), reading.case_depth))
    return measures


@dataclass
class _Block:
    """The lines under one supposition, or under none."""

    citable: dict[int, f.Formula]
    supposition: int = 0
    denial: f.Formula | None = None
    """What the supposition's number stands for once it is refuted."""
    cases: int = 0


class _Reading:
    """Follows one proof, and lists for each line the formula that would be a counterexample to it."""

    def __init__(self, query: int, statements: Sequence[f.Formula], named: frozenset[str]) -> None:
        self.doubts: list[tuple[f.Formula, str]] = []
        self.cited: set[int] = set()
        self.case_depth = 0
        self._query, self._statements, self._named = query, dict(enumerate(statements, 1)), named
        self._blocks, self._witnesses = [_Block({})], list[str]()

    def read(self, proof: Sequence[Line], answer: f.Formula) -> None:
        for number, line in enumerate(proof, 1):
            where = f"query {self._query}, line {number}"
            try:
                self._follow(number, line, parse_formula(line.formula), where)
            except FormulaError as error:
                raise WrongProof(f"{where}: {error}") from None
            except KeyError:
                raise WrongProof(f"{where} cites what does not stand there") from None
        if len(self._blocks) > 1 or self._blocks[0].citable.get(len(proof)) != answer:
            raise WrongProof(f"query {self._query}: it does not end in the answer")

    def _follow(self, number: int, line: Line, formula: f.Formula, where: str) -> None:
        block = self._blocks[-1]
        new = [name for name in f.constants(formula) if name not in self._named and name not in self._witnesses]
        claim = _for_some(new, formula)
        if line.supposed:
            self._blocks.append(
                _Block(block.citable | {number: formula}, number, negate(claim), block.cases + (not new))
            )
            self.case_depth = max(self.case_depth, self._blocks[-1].cases)
        else:
            grounds = [
                *(self._statements[each] for each in line.statements),
                *(block.citable[each] for each in line.lines),
            ]
            self.cited.update(line.statements)
            if claim not in grounds:  # witnesses are bound, since they may be any of the named things
                self.doubts.append((_for_some(self._witnesses, f.And((*grounds, negate(claim)))), where))
            block.citable[number] = formula
            if formula == f.Truth(False) and block.denial:
                self._blocks.pop()
                self._blocks[-1].citable[block.supposition] = block.denial
        self._witnesses += new


def _for_some(names: Collection[str], formula: f.Formula) -> f.Formula:
    """The formula with variables in place of these constants."""

    def opened(node: f.Node) -> f.Node:
        if isinstance(node, f.Constant) and node.name in names:
            return f.Variable(f"\n{node.name}")  # no name that can be typed has a line break
        return f.map_children(node, opened)

    if names:
        formula = f.map_children(formula, opened)
    for name in names:
        formula = f.Exists(f"\n{name}", formula)
    return formula


class _Search:
    """Looks for fewer than `limit` rules that contradict a denial."""

    def __init__(self, theory: Theory, denial: int, limit: int) -> None:
        self._theory, self._denial, self._limit = theory, denial, limit
        self._checks: Iterator[int] = count()

    def finds_shorter(self, allowed: Collection[int], known: Sequence[int], kept: frozenset[int] = frozenset()) -> bool:
        """A shorter proof than the `known` one leaves one of its rules out. Those `kept` were tried that way before."""
        for rule in (rule for rule in known if rule not in kept):
            if len(kept) >= self._limit:
                break
            if next(self._checks) > _MOST_CHECKS:
                raise Undecided("the context has too many proofs to compare")
            rest = [other for other in allowed if other != rule]
            if not self._theory.satisfiable([*rest, self._denial]):
                core = self._theory.unsat_core([*rest, self._denial], minimal=False) or []
                other = [index for index in core if index != self._denial]
                if len(other) < self._limit or self.finds_shorter(rest, other, kept):
                    return True
            kept |= {rule}
        return False
