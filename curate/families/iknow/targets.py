"""What one knowledge base is to be like: what the recipe asks for, and what is aimed at beyond that."""

from dataclasses import dataclass, replace
from math import inf
from random import Random
from typing import Literal, Self

from curate.families.iknow.contents import Variant


@dataclass(frozen=True)
class Target:
    """What must hold exactly. None leaves a value to chance."""

    variant: Variant
    depth: int | None = None
    rules: int | None = None
    rivals: int | None = None
    margin: tuple[float, float] = (0, inf)
    new_facts: bool = True
    false_facts: bool = False

    @property
    def conflict(self) -> bool:
        return self.variant.conflict == "conflict"

    @property
    def weights_decide(self) -> bool:
        """Otherwise the answer depends on which rules are shown."""
        return self.conflict and self.variant.weighting != "equal"

    @property
    def size(self) -> int | None:
        return self.variant.facts_per_relation

    @property
    def scale(self) -> Literal[0, 1, 2]:
        """Small, middling or large: the place in each table of how much there is room for."""
        return 2 if self.size is None or self.size >= 8 else 1 if self.size >= 4 else 0

    def barred(self, relation: str) -> str | None:
        """The relation that no step before the last may derive, for a query about this one. The paper's equation 3,
        which holds wherever there is a size, derives only the other relations."""
        return relation if self.size else None


_CANDIDATES = ((2, 2, 3), (2, 3, 3), (3,))
_ARGUMENTS = ((2,), (2, 3), (3, 4))
_FEWEST_NEW_FACTS = (2, 3, 3)
_UPSET_SHARE = 0.75  # few relations allow an upset, and the others are to be asked about too


@dataclass(frozen=True)
class Aim:
    """What is aimed at. Few rules or entities may not allow it, and then less is settled for."""

    candidates: int
    """The objects that the facts link to the query's subject: the rivals, and decoys."""
    arguments: int
    """How many support each candidate, where there is room."""
    needs_objection: bool
    denials: bool
    """Whether an objection may be a negation. Under equal weights it takes two more arguments to outweigh one."""
    needs_upset: bool
    """Some rival must be able to win though another has more votes."""
    corrupted: int
    fewest_new_facts: int
    fewest_rules: int = 4
    symmetric: bool = True
    """Every candidate must be able to win on the same facts."""

    @classmethod
    def draw(cls, target: Target, rng: Random) -> Self:
        arguments = rng.choice(_ARGUMENTS[target.scale])
        return cls(
            candidates=target.rivals if target.conflict and target.rivals else rng.choice(_CANDIDATES[target.scale]),
            arguments=arguments if target.conflict and (target.depth or 1) <= 2 else 2,
            needs_objection=target.conflict,
            denials=target.weights_decide,
            needs_upset=target.weights_decide and rng.random() < _UPSET_SHARE,
            corrupted=rng.choice((1, 2)),
            fewest_new_facts=_FEWEST_NEW_FACTS[target.scale],
        )

    def stages(self, target: Target) -> list[list[Self]]:
        """What to try in turn. Each stage is tried on every relation before the next, and lists its tries for one."""
        fewest = target.rivals if target.conflict and target.rivals else 2
        fewer = replace(self, candidates=fewest)
        unopposed = replace(fewer, needs_objection=False, denials=False, fewest_new_facts=2)
        modest = replace(unopposed, needs_upset=False)
        bare = replace(modest, corrupted=1, fewest_new_facts=1, fewest_rules=1)
        lopsided = replace(bare, candidates=fewest if target.conflict else 1, symmetric=False)
        without_upset = [[modest] * 2] if self.needs_upset else []
        return [[self, fewer, fewer, fewer, unopposed, unopposed], *without_upset, [bare] * 12, [lopsided] * 24]
