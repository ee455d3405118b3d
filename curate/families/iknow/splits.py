"""Which split a rule belongs to, and which a job makes an item for. Knowledge bases of two splits share no rule."""

from math import sqrt

from curate.core.items import Split
from curate.files.canonical import derive_seed

FEWEST_RULES_FOR_DEV = 100

_DEV_RULES_PERCENT = 12
_TRAIN_RULES_PERCENT = 50  # of the rest, however many items `train` has: a few rules give any number of them


def split_of_rule(rule: str, dev: bool, train: bool) -> Split:
    """It depends on the rule's text alone, so the rule stays there when others come and go."""
    if dev and derive_seed("dev", rule) % 100 < _DEV_RULES_PERCENT:
        return "dev"
    return "train" if train and derive_seed("train", rule) % 100 < _TRAIN_RULES_PERCENT else "test"


def split_of_job(turn: int, dev_share: float, train_share: float, place: int = 0) -> Split:
    """For a stratum's job number `turn`. `place` tells the strata apart."""
    point = (turn * sqrt(3) + place * sqrt(7)) % 1  # multiples of an irrational fill each share more evenly than chance
    return "dev" if point >= 1 - dev_share else "train" if point < train_share else "test"
