"""Items of each kind, and answers to their forms."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from tempfile import TemporaryDirectory

import pytest

from curate.core.items import Item
from curate.families.iknow.contents import WordedRule
from curate.files.shipped import shipped
from curate.workspace.store import Workspace
from tests.commands import run

REAL = [pytest.mark.slow, pytest.mark.xdist_group("label-studio")]

WHY = "it follows from what the words mean"
GOOD_RULE = {"plausibility": "More likely", "english": "Matches", "reason": WHY}
BAD_RULE = {**GOOD_RULE, "english": "Does not match"}
VETO = {**GOOD_RULE, "plausibility": "Contradictory"}
ACCEPT, REJECT = {"verdict": "Accept"}, {"verdict": "Reject", "reason": "it misleads"}
CHECKS = {"equivalent": "Yes", "split": "Yes", "crisp": "Yes"}


def rule(number):
    content = WordedRule(
        rule=f"met{number}(x,y) -> knows(x,y)",
        text=f"If [person A] met [person B] {number} times, then [person A] knows [person B].",
        variables={"x": "person A", "y": "person B"},
        relations={f"met{number}": f"met {number} times", "knows": "knows"},
    )
    return Item("iknow.rule", content)


def reworded(verb):
    return {**GOOD_RULE, "wording": f"If [person A] has {verb} [person B], then [person A] knows [person B]."}


GRAPH = ("--graph", shipped("releases", "sources", "sample-graph.ttl"))
PROPOSERS = {
    "iknow": {"rules": GRAPH, "wordings": GRAPH, "knowledge-bases": (*GRAPH, "--count", 6, "--facts-per-relation", 2)},
    "ascb": {"graph": (*GRAPH, "--count", 6)},
    "logicbench": {"generator": ("--count", 31)},
    "membership": {"file": ("--files", shipped("releases", "sources", "membership-sets.tsv"))},
}


@cache
def proposed(family):
    with TemporaryDirectory() as folder:
        for proposer, flags in PROPOSERS[family].items():
            run("propose", f"{family}.{proposer}", *flags, "--workers", 1, "-w", folder)
        with Workspace(folder) as workspace:
            return [entry.item for entry in workspace.entries()]


def items_of(kind, count):
    found = [item for item in proposed(kind.partition(".")[0]) if item.kind == kind]
    if kind == "logicbench.scenario":
        sizes = Counter(len(item.content.queries) for item in found)
        size = max(size for size in sizes if sizes[size] >= count)
        found = [item for item in found if len(item.content.queries) == size]
    assert len(found) >= count
    return [Item(kind, item.content, item.origin) for item in found[:count]]


def gold(scenario):
    return {f"answer_{n}": "Yes" if query.answer else "No" for n, query in enumerate(scenario.queries, 1)}


@dataclass
class Answers:
    common: Callable = lambda content: {}
    edit: Callable | None = None
    """From a content to the field to change and its new text."""
    accept: dict | None = None
    reject: dict | None = None

    def accepting(self, content):
        return self.common(content) | (self.accept or ACCEPT)

    def rejecting(self, content):
        return self.common(content) | (self.reject or REJECT)


FORMS = {
    "iknow.rule": Answers(edit=lambda rule: ("wording", f"As a rule: {rule.text}"), accept=GOOD_RULE, reject=BAD_RULE),
    "iknow.wording": Answers(edit=lambda wording: ("negated", "it is false that " + wording.statements[0])),
    "iknow.knowledge-base": Answers(),
    "ascb.quadruple": Answers(lambda _: CHECKS, lambda quadruple: ("q2", f"Please say: {quadruple.q2}")),
    "logicbench.scenario": Answers(gold, lambda scenario: ("query_2", f"Now: {scenario.queries[1].text}")),
    "membership.set": Answers(
        lambda set_: {"type": set_.type.title()}, lambda set_: ("elements", "\n".join([*set_.elements[1:], "31337"]))
    ),
}
