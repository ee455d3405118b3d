"""Both methods against the worked examples, and against enumerating every world."""

import json
import random
from fractions import Fraction
from itertools import combinations, product

import pytest
from pydantic import ValidationError

from curate.errors import InputError
from curate.families.iknow.choices import coupled_with_query
from curate.logic.mln.model import KnowledgeBase
from curate.logic.mln.proof_check import answer_faults, rectification_faults
from curate.logic.mln.prover import prove_answer, prove_rectification
from curate.logic.mln.reference import Reference
from curate.logic.mln.solver import known_closure, single_addition, solve
from curate.logic.rules import parse_rule

ENTITIES = "ABC"
SHAPES = [
    "{0}(x,y) -> {1}(x,y)",
    "{0}(y,x) -> {1}(x,y)",
    "{0}(x,y) & {1}(y,z) -> {2}(x,z)",
    "{0}(y,x) & {1}(y,z) -> {2}(x,z)",
    "{0}(x,y) & {1}(z,y) -> {2}(x,z)",
    "{0}(x,z) -> exists y: {1}(x,y) & {2}(y,z)",
    "{0}(x,z) -> exists y: {1}(y,x) & {2}(y,z)",
    "{0}(x,y) -> !{1}(x,y)",
    "{0}(x,y) -> !{1}(y,x)",
    "{0}(x,y) & {1}(y,z) -> !{2}(x,z)",
    "{0}(y,x) & {1}(y,z) -> !{2}(x,z)",
]


class TooManyWorlds(Exception):
    pass


def instances(rule):
    """The body, and each way to meet the head, for every binding of the body's variables."""
    outer = sorted({variable for atom in rule.body for variable in atom.variables})
    for values in product(ENTITIES, repeat=len(outer)):
        bindings = [{"y": y} | dict(zip(outer, values, strict=True)) for y in ENTITIES]
        ground = [[(b[a.subject], a.relation, b[a.object]) for a in rule.atoms] for b in bindings]
        yield set(ground[0][: len(rule.body)]), [facts[len(rule.body) :] for facts in ground]


class BruteForce:
    def __init__(self, kb):
        self.kb = kb
        self.ground = [
            (Fraction(str(r.weight)), r.parsed.negated, body, heads)
            for r in kb.rules
            for body, heads in instances(r.parsed)
        ]

    def closure(self, given, skip=None):
        facts, size = set(given), None
        while size != len(facts):
            size = len(facts)
            for _, negated, body, heads in self.ground:
                for head in heads if body <= facts and not negated else ():
                    if len(head) == 1 or facts & set(head):
                        facts |= {fact for fact in head if fact[1] != skip}
        return facts

    def cost(self, world):
        return sum(
            weight
            for weight, negated, body, heads in self.ground
            if body <= world and any(world.issuperset(head) for head in heads) == negated
        )

    def worlds(self, given):
        free = sorted(self.closure(given) - set(given))
        if len(free) > 7:
            raise TooManyWorlds
        for size in range(len(free) + 1):
            for some in combinations(free, size):
                world = {*given, *some}
                single = [fact[:2] for fact in world if fact[1] in self.kb.single_valued]
                if len(single) == len(set(single)):
                    yield self.cost(world), world

    def answer(self):
        costs = {}
        for cost, world in self.worlds(self.kb.facts):
            objects = frozenset(fact[2] for fact in world if fact[:2] == self.kb.query)
            costs[objects] = min(cost, costs.get(objects, cost))
        least, *others = sorted(costs.values())
        answers = {name for objects, cost in costs.items() if cost == least for name in objects}
        return tuple(sorted(answers)), float(others[0] - least) if others else None, float(least)

    def single_addition(self):
        closed = self.closure(self.kb.facts, skip=self.kb.query[1])
        names = [fact[2] for fact in self.closure(self.kb.facts) if fact[:2] == self.kb.query]
        costs = {name: self.cost(closed | {(*self.kb.query, name)}) for name in [*names, None]}
        best = [name for name, cost in costs.items() if cost == min(costs.values())]
        return best[0] if len(best) == 1 else None

    def rectifications(self):
        kb, choices, ranked = self.kb, [], []
        for old in kb.new_facts:
            derived = self.closure([*kb.facts, *(fact for fact in kb.new_facts if fact != old)])
            choices.append([old, *(f for f in derived - {*kb.facts, *kb.new_facts} if f[:2] == old[:2])])
        for chosen in product(*choices):
            made = tuple(sorted(set(chosen) - set(kb.new_facts)))
            if len(made) <= kb.budget and len(set(chosen)) == len(chosen):
                ranked += [((cost, len(made)), made) for cost, _ in self.worlds([*kb.facts, *chosen])]
        return tuple(sorted({made for rank, made in ranked if rank == min(ranked)[0]}))


def random_kb(rng):
    """Rules that mostly conclude `r`, and facts that mostly make them fire for `A`."""
    weights = rng.choice([[1], [1, 9999], [0.1, 0.2, 0.3], [0, 2, 3, 5]])
    single, rules, known = rng.choice(["r", "r", "rq", ""]), [], {}
    for _ in range(rng.randint(2, 4)):
        shape = rng.choice(SHAPES)
        names = [*rng.choices("pqr", [3, 3, 1], k=shape.count("(") - 1), rng.choice("qrrr")]
        rules.append({"rule": shape.format(*names), "weight": rng.choice(weights)})
        entity = {"x": rng.choice("AAAB"), "y": rng.choice(ENTITIES), "z": rng.choice(ENTITIES)}
        for relation, subject, object_ in parse_rule(rules[-1]["rule"]).body:
            fact = entity[subject], relation, entity[object_]
            known[fact[:2] if relation in single else fact] = fact
    new = [(subject, "r", rng.choice(ENTITIES)) for subject in rng.choice(["A", "A", "AB", "AA", "ABC"])]
    return KnowledgeBase(
        rules=rules,
        facts=list(known.values()),
        single_valued=list(single),
        query=("A", "r"),
        new_facts=new,
        budget=rng.choice([0, 1, 2, 2]),
    )


def check_proofs(kb, reference, rectifications):
    closure = known_closure(kb)
    assert coupled_with_query(kb, closure) == reference.coupled_choices(), kb
    if "r" in kb.single_valued and all(fact[:2] != kb.query for fact in kb.facts):
        assert not list(answer_faults(reference, prove_answer(kb, closure))), kb
    if len({fact[:2] for fact in kb.new_facts}) == len(kb.new_facts):
        for edits in rectifications:
            assert not list(rectification_faults(reference, edits, prove_rectification(kb, edits))), kb


@pytest.fixture(params=["as for small knowledge bases", "as for middling ones", "as for large ones"])
def either_size(request, monkeypatch):
    """The SAT solver, elimination and the sweep are meant for more facts than brute force can bear."""
    if request.param != "as for small knowledge bases":
        monkeypatch.setattr("curate.logic.mln.solver._MOST_TABULATED", 0)
    if request.param == "as for large ones":
        monkeypatch.setattr("curate.logic.mln.solver._FEW_VARIABLES", 0)
        monkeypatch.setattr("curate.logic.mln.conditioning._MANY_PENALTIES", 0)


@pytest.mark.usefixtures("either_size")
@pytest.mark.parametrize("seed", range(3))
def test_both_methods_agree_with_every_world_enumerated(seed):
    rng, edited, tied = random.Random(seed), 0, 0
    for _ in range(200):
        try:
            kb = random_kb(rng)
            oracle = BruteForce(kb)
            (answers, margin, cost), rectifications = oracle.answer(), oracle.rectifications()
        except TooManyWorlds:
            continue
        solution, reference = solve(kb), Reference(kb)
        assert (solution.answers, solution.margin, solution.cost) == (answers, margin, cost), kb
        assert (*reference.answer(), reference.cost()) == (answers, margin, cost), kb
        assert solution.rectifications == reference.rectifications() == rectifications, kb
        assert single_addition(kb, known_closure(kb)) == reference.single_addition() == oracle.single_addition(), kb
        check_proofs(kb, reference, rectifications)
        edited += any(rectifications)
        tied += margin == 0
    assert edited > 10
    assert tied > 3


def test_the_worked_examples(real_data):
    for line in (real_data / "mln/expected.jsonl").read_text().splitlines():
        expected = json.loads(line)
        kb = KnowledgeBase.model_validate_json((real_data / "mln" / expected["file"]).read_text())
        edits = tuple(tuple(map(tuple, facts)) for facts in expected.get("rectifications", [[]]))
        solution, reference = solve(kb), Reference(kb)
        assert solution.answers == reference.answer()[0] == tuple(expected["answers"])
        assert solution.rectifications == reference.rectifications() == edits


def test_a_witness_cannot_rest_on_a_fact_that_was_edited_away():
    kb = KnowledgeBase(
        rules=[
            {"rule": "hint(x,y) -> home(x,y)", "weight": 3},
            {"rule": "citizen(x,z) -> exists y: home(x,y) & within(y,z)", "weight": 1},
            {"rule": "barred(x,y) -> !within(x,y)", "weight": 9},
            {"rule": "hint(x,y) -> !home(y,x)", "weight": 1},
        ],
        facts=[("A", "hint", "B"), ("A", "citizen", "A"), ("B", "barred", "A")],
        new_facts=[("A", "home", "C")],
    )
    assert solve(kb).rectifications == Reference(kb).rectifications() == BruteForce(kb).rectifications() == ((),)


def test_many_rivals_and_many_edits():
    facts = [(f"s{n}", "p", f"o{m}") for n in range(3) for m in range(10)] + [(f"s{n}", "q", "o7") for n in range(3)]
    rules = [{"rule": "p(x,y) -> r(x,y)", "weight": 1}, {"rule": "q(x,y) -> r(x,y)", "weight": 0.5}]
    new = [("s0", "r", "o7"), ("s1", "r", "o1"), ("s2", "r", "o2")]
    kb = KnowledgeBase(rules=rules, facts=facts, single_valued=["r"], query=("s0", "r"), new_facts=new, budget=1)
    solution = solve(kb)
    assert (solution.answers, solution.margin) == (("o7",), 0.5)
    assert solution.rectifications == ((("s1", "r", "o7"),), (("s2", "r", "o7"),))


def test_known_facts_must_keep_single_valued_relations_so():
    with pytest.raises(ValidationError, match="'r' is single-valued, but the known facts give 'a' both 'b' and 'c'"):
        KnowledgeBase(rules=[], facts=[("a", "r", "b"), ("a", "r", "c")], single_valued=["r"])


@pytest.mark.parametrize("method", [solve, Reference])
def test_too_many_groundings_are_refused(method):
    facts = [(f"p{n}", "job", "baker") for n in range(2000)]
    kb = KnowledgeBase(rules=[{"rule": "job(x,y) & job(z,y) -> peer(x,z)", "weight": 1}], facts=facts)
    with pytest.raises(InputError, match="more than 200,000 groundings"):
        method(kb)


def test_a_weight_with_hundreds_of_decimal_places():
    rules = [{"rule": "a(x,y) -> b(x,y)", "weight": 5e-324}, {"rule": "a(x,y) -> !b(x,y)", "weight": 3}]
    kb = KnowledgeBase(rules=rules, facts=[("s", "a", "1"), ("s", "b", "2")], single_valued=["b"], query=("s", "b"))
    assert solve(kb).answers == ("2",)
    with pytest.raises(InputError, match="too many decimal places"):
        Reference(kb)
