"""Saying at once what a graph cannot give, which would otherwise take thousands of failed jobs to find."""

from collections.abc import Mapping
from math import inf
from random import Random

from curate.core.context import Context
from curate.core.items import Split
from curate.errors import InputError
from curate.families.iknow.generator import generate
from curate.families.iknow.rulebook import Rulebook
from curate.families.iknow.targets import Target

_ROUNDS = 4


def try_targets(books: Mapping[Split, Rulebook], targets: Mapping[str, Target], context: Context) -> None:
    """Make a knowledge base of each variant, by name. Raises `InputError` where there is none."""
    # Real names ask more of a graph than invented ones, and nothing else differs.
    hardest: dict[tuple[object, ...], str] = {}
    for name, target in sorted(targets.items(), key=lambda named: named[1].variant.names != "real"):
        hardest.setdefault((target.size, target.variant.weighting, target.conflict), name)
    splits: list[Split] = ["test", "train"] if context.train_share else ["test"]
    lopsided: dict[str, None] = {}
    for split in splits:
        for name in hardest.values():
            made = generate(books[split], targets[name], Random(0), _ROUNDS)
            if made is None:
                halved = f" of `{split}`, which has half of them with train_share," if context.train_share else ""
                raise InputError(
                    f"The {len(books[split].worded):,} usable rules{halved} and the graph's labelled entities give no "
                    f"knowledge base of the variant '{name}'. {_lack(books[split], targets[name])}"
                )
            if not made[1].symmetric:
                lopsided[name] = None
    if lopsided:
        context.note(
            "There are too few rules to hide the answer among like decoys in variants such as "
            f"'{next(iter(lopsided))}'. The facts alone may give it away there, so read the audit."
        )


def _lack(book: Rulebook, target: Target) -> str:
    """The likeliest cause, and what to do about it."""
    topics = [topic for relation in book.askable for topic in book.topics(relation)]
    if target.conflict and all(len(book.schemes(topic, "supports")) < 2 for topic in topics):
        return (
            "A conflict needs two rules that conclude the same single-valued relation, and there are none. Mine more "
            "rules, name more relations in the option single_valued, or build with `--set conflict=consistent`."
        )
    if target.depth and not any(book.reaches(each, target.depth, target.barred(each.relation)) for each in topics):
        return f"No rules feed each other to a depth of {target.depth}. Mine more rules, or ask for less depth."
    if target.variant.weighting != "equal" and all(len(book.sharing[topic.relation]) < 2 for topic in topics):
        return "Unequal weights need rules that share a relation. Mine more, or build with `--set weighting=equal`."
    exact = {"depth": target.depth, "rules": target.rules, "rivals": target.rivals, "margin": target.margin != (0, inf)}
    if asked := [name for name, value in exact.items() if value]:
        return f"Loosen {' or '.join(asked)}, or choose a larger size. A margin must be one that the weights can give."
    return (
        "Rivals and unequal weights need several rules that share relations, and a size needs that many entities of "
        "each kind. Bring more rules or labels, or leave the variant out of the recipe."
    )
