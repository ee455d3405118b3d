"""The ladder's rungs. Releases are verified against `steps`, `case_depth` and `splits`, so none may rise."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ProofRung:
    """Each answer has one proof, hidden among general rules."""

    steps: int
    """The least that any answer needs."""
    case_depth: int
    """How deep suppositions are nested: 0 is a chain, 1 a case split, and 2 or more cases within cases."""
    properties: int
    rules: int
    """The most. A context has fewer where no more rules fit without giving a second proof."""


@dataclass(frozen=True)
class PuzzleRung:
    """The statements tie all the properties of all the named things together, and settle nearly all."""

    properties: int
    density: float
    """Statements for each fact: where enough draws have a few solutions, and most others have none."""
    solutions: int
    """The most. They differ only in the few facts that are left open."""
    splits: int
    """The least that `puzzle_search.search` needs."""


RUNGS: dict[int, ProofRung | PuzzleRung] = {
    1: ProofRung(steps=2, case_depth=0, properties=20, rules=28),
    2: ProofRung(steps=5, case_depth=1, properties=42, rules=100),
    3: ProofRung(steps=8, case_depth=2, properties=64, rules=220),
    4: PuzzleRung(properties=11, density=3.6, solutions=32, splits=300),
    5: PuzzleRung(properties=15, density=3.6, solutions=32, splits=1_200),
    6: PuzzleRung(properties=23, density=3.5, solutions=512, splits=36_000),
}

FORMER_RUNGS = {
    4: ProofRung(steps=16, case_depth=2, properties=90, rules=290),
    5: ProofRung(steps=32, case_depth=2, properties=110, rules=350),
}
"""What these numbers mean in a row that has proofs. Nothing makes such scenarios now, but releases hold them."""
