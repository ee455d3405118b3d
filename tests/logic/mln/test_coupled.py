"""Many coupled choices: elimination and the sweep against brute force and each other, and the bounds on their work."""

from itertools import product
from random import Random

import pytest

from curate.errors import InputError
from curate.logic.mln import solver
from curate.logic.mln.elimination import Elimination
from curate.logic.mln.model import KnowledgeBase
from curate.logic.mln.reference import Reference

RULES = {
    "p": "p(x,y) -> c(x,y)",
    "q": "q(x,y) -> c(x,y)",
    "r": "r(x,y) -> c(x,y)",
    "opposes": "opposes(x,y) & c(y,z) -> !c(x,z)",
    "agrees": "agrees(x,y) & c(y,z) -> c(x,z)",
}


def colouring(size, reach, rng):
    facts = []
    for subject in range(size):
        facts += [(f"s{subject}", rule, colour) for rule, colour in zip("pqr", rng.sample("ABC", 3), strict=True)]
        near = range(max(0, subject - reach), subject)
        for other in rng.sample(near, min(3, len(near))):
            facts.append((f"s{subject}", rng.choice(["opposes"] * 4 + ["agrees"]), f"s{other}"))
    names = dict(zip((f"s{n}" for n in range(size)), (f"n{n}" for n in rng.sample(range(size), size)), strict=True))
    return KnowledgeBase(
        rules=[{"rule": rule, "weight": rng.choice([2, 3, 4.5, 7])} for rule in RULES.values()],
        facts=[(names[s], relation, names.get(o, o)) for s, relation, o in rng.sample(facts, len(facts))],
        single_valued=["c"],
        query=("n0", "c"),
    )


def brute_force(kb, size):
    weights, least = dict(zip(RULES, (rule.weight for rule in kb.rules), strict=True)), {}
    for colours in product([None, *"ABC"], repeat=size):
        of = {f"n{n}": colour for n, colour in enumerate(colours)}
        cost = sum(
            weights[relation]
            for s, relation, o in kb.facts
            if (of[s] != o if relation in "pqr" else of[o] and (of[s] == of[o]) == (relation == "opposes"))
        )
        least[of["n0"]] = min(cost, least.get(of["n0"], cost))
    first, second, *_ = sorted(least.values())
    return tuple(colour for colour in "ABC" if least[colour] == first), second - first, first


@pytest.mark.parametrize("seed", range(12))
def test_both_methods_find_what_brute_force_finds(seed, monkeypatch):
    monkeypatch.setattr("curate.logic.mln.conditioning._MANY_PENALTIES", 0)
    monkeypatch.setattr("curate.logic.mln.conditioning._cases", None)  # so that only the sweep can answer
    size = 3 + seed % 4
    kb = colouring(size, 4, Random(seed))
    found, reference = solver.answer(kb, backend=Elimination), Reference(kb)
    assert (found.objects, found.margin, found.cost) == (*reference.answer(), reference.cost()) == brute_force(kb, size)


def test_both_methods_keep_up_with_160_choices():
    kb = colouring(160, 8, Random(0))
    found, reference = solver.answer(kb), Reference(kb)
    assert (found.objects, found.margin) == reference.answer()
    assert reference.broken(found.world)[1] == found.cost == reference.cost()


def test_a_tangled_knowledge_base_is_refused_by_both(monkeypatch):
    monkeypatch.setattr("curate.logic.mln.network.MAX_SAT_STEPS", 200_000)
    monkeypatch.setattr("curate.logic.mln.conditioning.MAX_STEPS", 20_000)
    kb = colouring(80, 80, Random(0))
    with pytest.raises(InputError, match="too tangled to be solved exactly"):
        solver.answer(kb)
    with pytest.raises(InputError, match="too tangled to be checked"):
        Reference(kb).cost()
