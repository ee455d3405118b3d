"""Answerers that need no model."""

from collections.abc import Mapping
from random import Random

from curate.core.items import Row
from curate.core.tasks import Baseline

_PAPERS_SET_SIZE = 4


def _four_listed(input: Row, random: Random) -> Row:
    """A negative query lists all the elements but one, so where every set has four, their number is the answer."""
    return {"answer": input["listed"] == _PAPERS_SET_SIZE}


BASELINES: Mapping[str, Baseline] = {
    "yes": lambda input, random: {"answer": True},
    "random": lambda input, random: {"answer": random.random() < 0.5},
    "four-listed": _four_listed,
}
