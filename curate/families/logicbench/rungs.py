"""The rungs of `logicbench-hard`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rung:
    steps: int
    """The least that any answer needs. Releases are verified against this and `case_depth`, so neither may rise."""
    case_depth: int
    """How deep suppositions are nested: 0 is a chain, 1 a case split, and 2 a case split within a case."""
    properties: int
    rules: int


RUNGS = {
    1: Rung(steps=2, case_depth=0, properties=20, rules=28),
    2: Rung(steps=4, case_depth=0, properties=30, rules=60),
    3: Rung(steps=5, case_depth=1, properties=42, rules=100),
    4: Rung(steps=6, case_depth=2, properties=52, rules=170),
    5: Rung(steps=8, case_depth=2, properties=64, rules=260),
}
