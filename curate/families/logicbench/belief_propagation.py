"""Guessing a solution of three-literal clauses by belief propagation, which tries no cases."""

from collections.abc import Sequence
from random import Random

from curate.families.logicbench.deduction import Clause

_ROUNDS = 30
_CERTAIN = 1000.0  # log-odds
_NEARLY_ONE = 1 - 1e-9


def believed(clauses: Sequence[Clause], random: Random, decimate: bool) -> set[int]:
    """A literal of each atom, from random first messages. With `decimate`, it fixes the surest atom, and so on."""
    import numpy as np

    atoms, signs = np.abs(clauses) - 1, np.sign(clauses)
    fails = np.random.default_rng(random.getrandbits(32)).random(atoms.shape)  # the chance that each literal does
    odds = fixed = np.zeros(atoms.max() + 1)
    for _ in range(len(fixed) if decimate else 1):
        for _ in range(_ROUNDS):
            pushes = -signs * np.log1p(-_NEARLY_ONE * fails[:, [1, 2, 0]] * fails[:, [2, 0, 1]])
            odds = fixed + np.bincount(atoms.ravel(), pushes.ravel())
            fails = (fails + (1 - np.tanh(signs * (odds[atoms] - pushes) / 2)) / 2) / 2
        surest = np.argmax(np.where(fixed == 0, abs(odds), -1))
        fixed[surest] = np.copysign(_CERTAIN, odds[surest])
    return {atom if each > 0 else -atom for atom, each in enumerate(odds, 1)}
