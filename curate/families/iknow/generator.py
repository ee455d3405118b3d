"""Knowledge bases whose facts say nothing about the answer.

1. All the facts come first (`planting`, `padding`). Each *candidate* answer gets like arguments from a pool of rules.
2. `weighing` draws which of those rules are shown, and their weights. An argument that lacks a rule is a decoy.
3. The draft is kept only if the solver confirms such a draw for *every* candidate to win by. Then one is picked by
   lot, so an answerer that reads no rule cannot beat chance among the candidates.
4. `corruption` adds the new facts, and `naming` the names and wordings.

A subject and relation, with its candidates and arguments, is a `Contest`: the query is one, and each new fact is about
one. An *objection* is an argument that no vote for the candidates counts: a negation, or a rule that would take a
candidate on to contradict a known fact.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from random import Random
from typing import NamedTuple

from curate.families.iknow import corruption, kinship, naming, padding, planting, shortcuts, topics, weighing
from curate.families.iknow.contents import Case, Labels
from curate.families.iknow.contests import Contest, Weights
from curate.families.iknow.draft import Draft
from curate.families.iknow.rulebook import Rulebook, Topic
from curate.families.iknow.tangles import is_tidy
from curate.families.iknow.targets import Aim, Target
from curate.logic.mln import solver
from curate.logic.mln.grounding import close
from curate.logic.mln.model import Fact, KnowledgeBase, WeightedRule

BUDGET = 2


class _Solved(NamedTuple):
    kb: KnowledgeBase
    labels: Labels
    weights: Weights


def generate(book: Rulebook, target: Target, rng: Random, rounds: int = 2) -> tuple[Case, Aim] | None:
    """A knowledge base that meets the target, and the aim that it meets. Each stage of aims gets so many `rounds`."""
    book = book.for_real_names if target.variant.names == "real" and not target.false_facts else book.without_leaders
    for stage in Aim.draw(target, rng).stages(target):
        for _ in range(rounds):
            for topic, aim in topics.tries(book, target, stage, rng):
                if case := _attempt(book, topic, target, aim, rng):
                    return case, aim
    return None


def _attempt(book: Rulebook, topic: Topic, target: Target, aim: Aim, rng: Random) -> Case | None:
    if not (planted := planting.plant_query(Draft(book, target.size, rng), topic, target, aim)):
        return None
    draft, main = planting.add_spare_rules(planted[0], target), planted[1]
    draws = weighing.draw_weights(main, draft, target, aim)
    if not (all if aim.symmetric else any)(draws.values()):
        return None
    needed = {*planted[0].rules, *(rule for options in draws.values() for weights in options for rule in weights)}
    draft.rules = {rule: None for rule in draft.rules if rule in needed}
    if not (completed := _complete(draft, main, target, aim)):
        return None
    draft, contests = completed
    facts, wins = rng.sample(list(draft.facts), len(draft.facts)), []
    for candidate, options in draws.items():
        usable = (
            each for each in options if not target.new_facts or corruption.can_corrupt(draft, contests, each, aim)
        )
        if win := next(filter(None, (_solve(book, facts, main, each, candidate, target) for each in usable)), None):
            wins.append(win)
        elif aim.symmetric:
            return None
    solved = rng.choice(wins) if wins else None
    if solved and target.new_facts:
        solved = _with_new_facts(solved, draft, contests, aim)
    return naming.name(solved.kb, solved.labels, target, draft) if solved else None


def _complete(draft: Draft, main: Contest, target: Target, aim: Aim) -> tuple[Draft, list[Contest]] | None:
    """Add the facts that have no say on the query."""
    contests = [main]
    if target.new_facts:
        draft, contests = planting.plant_others(draft, main, target)
        if len(contests) < aim.fewest_new_facts:
            return None
    if not (is_tidy(draft) and _is_possible(draft, close(list(draft.rules), draft.facts).facts)):
        return None
    if not target.size:
        return draft, contests
    for _ in range(2):
        padded = padding.pad(draft)
        if padded and is_tidy(padded) and _is_possible(padded, padded.facts):
            return padded, contests
    return None


def _is_possible(draft: Draft, facts: Collection[Fact]) -> bool:
    return not draft.book.traits.circular(facts) and kinship.is_plausible(draft, facts)


def _solve(
    book: Rulebook, facts: list[Fact], main: Contest, weights: Weights, answer: str, target: Target
) -> _Solved | None:
    """Label the knowledge base, if the answer wins and the target is met."""
    query, closure = main.query, close(list(weights), facts)
    rivals, depth = closure.objects(*query), closure.depth((*query, answer))
    if target.depth not in (None, depth) or (target.conflict and target.rivals not in (None, len(rivals))):
        return None
    asked = Counter(fact[:2] for fact in closure.facts if fact[1] in book.single_valued)
    if not (len(rivals) > 1 if target.conflict else max(asked.values()) == 1):
        return None
    derived = {atom.relation for rule in weights if not rule.negated for atom in rule.head}
    kb = KnowledgeBase(
        rules=tuple(WeightedRule(rule=book.worded[rule].rule, weight=weight) for rule, weight in weights.items()),
        facts=closure.given,
        single_valued=tuple(sorted(derived & book.single_valued)),
        query=query,
        budget=BUDGET,
    )
    if target.size and solver.single_addition(kb, closure) != answer:
        return None
    found = solver.answer(kb, closure)
    if found.objects != (answer,) or (found.cost > 0) != target.conflict:
        return None
    if not (found.margin and target.margin[0] <= found.margin <= target.margin[1]):
        return None
    votes = shortcuts.votes(closure, query)
    labels = Labels(
        answer=answer,
        rectification=(),
        margin=found.margin,
        depth=depth,
        rivals=tuple(rivals),
        rule_answers=tuple(
            tuple({vote.object: None for vote in votes if vote.rule == number and vote.sign > 0})
            for number in range(len(weights))
        ),
    )
    return _Solved(kb, labels, weights)


def _with_new_facts(solved: _Solved, draft: Draft, contests: Sequence[Contest], aim: Aim) -> _Solved | None:
    """Add new facts whose one best rectification undoes the corruption."""
    for _ in range(3):
        stated = corruption.new_facts(draft, contests, solved.weights, aim)
        undo = tuple(sorted(right for fact, right in stated.items() if fact != right))
        kb = solved.kb.model_copy(update={"new_facts": tuple(stated)})
        if solver.rectify(kb) == (undo,):
            return solved._replace(kb=kb, labels=solved.labels.model_copy(update={"rectification": undo}))
    return None
