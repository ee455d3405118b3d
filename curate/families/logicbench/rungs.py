"""The rungs of `logicbench-hard`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rung:
    steps: int
    """The least that any answer needs. Releases are verified against this and `case_depth`, so neither may rise."""
    case_depth: int
    """How deep suppositions are nested: 0 is a chain, 1 a case split, and 2 or more cases within cases."""
    properties: int
    rules: int
    """The most. A context has fewer where no more rules fit without giving a second proof."""
    near_misses: bool = True
    """Whether each proof has a flawed twin for the opposite answer. Long proofs leave no room for them."""


RUNGS = {
    1: Rung(steps=2, case_depth=0, properties=20, rules=28),
    2: Rung(steps=5, case_depth=1, properties=42, rules=100),
    3: Rung(steps=8, case_depth=2, properties=64, rules=220),
    4: Rung(steps=16, case_depth=2, properties=90, rules=290, near_misses=False),
    5: Rung(steps=32, case_depth=2, properties=110, rules=350, near_misses=False),
}
