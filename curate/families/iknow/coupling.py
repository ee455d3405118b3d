"""Knowledge bases of many coupled choices.

Each subject has one argument for each rival answer, by rules of nearly equal weight, and is linked to a few other
subjects. Most links oppose (twinned towns lie in different countries), and some agree. Links join only subjects that
are close in a hidden order, which bounds the treewidth, so that the exact solvers keep up and a reader cannot.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from curate.families.iknow import shortcuts
from curate.families.iknow.contents import Labels
from curate.families.iknow.heuristics import Decisions
from curate.logic.mln import solver
from curate.logic.mln.grounding import Closure
from curate.logic.mln.model import Fact, KnowledgeBase, Query, WeightedRule
from curate.logic.mln.prover import complete_world
from curate.logic.rules import Atom, Rule

# An argument outweighs two links, so few subjects go without an answer. A link outweighs the gaps between arguments,
# so links decide.
_ARGUMENT_WEIGHTS, _OPPOSING_WEIGHTS, _AGREEING_WEIGHTS = range(12, 16), range(4, 7), range(3, 5)
_REACH = {2: 11, 3: 8, 4: 6}
"""By the number of rivals, how far back in the hidden order a link may go. A table then has about 300,000 cells."""
_TRIES = 8


class Argument(NamedTuple):
    """A rule that argues for a subject x's answer, from one fact or through a go-between y."""

    rule: Rule
    shared_by: int
    """How many subjects one go-between may serve: a region holds many towns, but a person is born in one."""


class Link(NamedTuple):
    """A rule `link(x,y) & c(y,z) -> c(x,z)`, or with a negated head."""

    rule: Rule
    mutual: bool


@dataclass(frozen=True)
class Setting:
    """Rules about one single-valued relation, which share no other relation."""

    arguments: tuple[Argument, ...]
    """One for each rival."""
    opposing: Link
    agreeing: Link | None


class Shape(NamedTuple):
    choices: int
    links: int
    """Of each subject, to those before it."""
    opposing_share: float
    least_margin: float


class Target(NamedTuple):
    """How the shortcuts are to fare on the query. Each number is in [0, 1), and jobs spread them evenly.

    The answer has the place `weight` among the rivals by the weight of their own arguments, and `mentions` by how
    often they are named. Each other shortcut is right if its number is under one in the number of rivals.
    """

    weight: float
    mentions: float
    consensus: float
    greedy: float
    neighbourhood: float


def coupled(
    setting: Setting, shape: Shape, target: Target, name: Callable[[], str], rng: Random
) -> tuple[KnowledgeBase, Labels] | None:
    """The nearest to the target of a few tries. `name` gives a new name each time."""
    best: tuple[int, KnowledgeBase, Labels] | None = None
    for _ in range(_TRIES):
        unasked = _knowledge_base(setting, shape, name, rng)
        closure = solver.known_closure(unasked)
        for misses, query in _queries(unasked, closure, target, rng):
            if best and misses >= best[0]:
                break
            kb = unasked.model_copy(update={"query": query})
            found = solver.answer(kb, closure)
            if len(found.objects) == 1 and found.margin and found.margin >= shape.least_margin:
                best = misses, kb, _labels(kb, closure, (*query, found.objects[0]), found.margin)
        if best and not best[0]:
            break
    return best[1:] if best else None


def _knowledge_base(setting: Setting, shape: Shape, name: Callable[[], str], rng: Random) -> KnowledgeBase:
    """With the query on its first subject. The facts are sorted, so that a reader can find them."""
    subjects, rivals = [name() for _ in range(shape.choices)], [name() for _ in setting.arguments]
    facts = [*_arguments(setting, subjects, rivals, name, rng), *_links(setting, shape, subjects, rng)]
    weights = dict(
        zip((each.rule for each in setting.arguments), rng.sample(_ARGUMENT_WEIGHTS, len(rivals)), strict=True)
    )
    for link, usual in ((setting.opposing, _OPPOSING_WEIGHTS), (setting.agreeing, _AGREEING_WEIGHTS)):
        if link and any(fact[1] == link.rule.body[0].relation for fact in facts):
            weights[link.rule] = rng.choice(usual)
    relation = setting.opposing.rule.head[0].relation
    return KnowledgeBase(
        rules=tuple(
            WeightedRule(rule=str(rule), weight=weights[rule]) for rule in rng.sample(list(weights), len(weights))
        ),
        facts=tuple(sorted(facts, key=by_relation)),
        single_valued=(relation,),
        query=(subjects[0], relation),
    )


def by_relation(fact: Fact) -> tuple[str, Fact]:
    return fact[1], fact


def _fact(atom: Atom, **entity: str) -> Fact:
    return entity[atom.subject], atom.relation, entity[atom.object]


def _arguments(
    setting: Setting, subjects: list[str], rivals: list[str], name: Callable[[], str], rng: Random
) -> Iterator[Fact]:
    spare: dict[tuple[Rule, str], list[str]] = {}  # a go-between, once for each further subject that it will serve
    for subject in rng.sample(subjects, len(subjects)):
        for (rule, shared_by), rival in zip(setting.arguments, rng.sample(rivals, len(rivals)), strict=True):
            if len(rule.body) == 1:
                yield _fact(rule.body[0], x=subject, y=rival)
                continue
            if not spare.get((rule, rival)):
                spare[rule, rival] = [name()] * rng.randint((shared_by + 1) // 2, shared_by)
                yield _fact(rule.body[1], y=spare[rule, rival][0], z=rival)
            yield _fact(rule.body[0], x=subject, y=spare[rule, rival].pop())


def _links(setting: Setting, shape: Shape, subjects: list[str], rng: Random) -> Iterator[Fact]:
    reach = _REACH[len(setting.arguments)]
    for place, subject in enumerate(subjects):
        near = subjects[max(0, place - reach) : place]
        for other in rng.sample(near, min(shape.links, len(near))):
            agrees = place > 1 and rng.random() >= shape.opposing_share
            link = setting.agreeing if agrees and setting.agreeing else setting.opposing
            x, y = rng.sample([subject, other], 2) if link.mutual else (subject, other)
            yield _fact(link.rule.body[0], x=x, y=y)


def _queries(kb: KnowledgeBase, closure: Closure, target: Target, rng: Random) -> Iterator[tuple[int, Query]]:
    """Each choice as the query, with how many parts of the target it would miss. The nearest come first."""
    decisions, world = Decisions(kb, closure), complete_world(kb, closure)
    if world is None:
        return
    rivals = closure.objects(*world.accepted[0][:2])
    mentions = {rival: sum(rival in fact for fact in kb.facts) for rival in rivals}

    def placed(scores: dict[str, float], answer: str, point: float) -> bool:
        ranked = sorted(scores.values(), reverse=True)
        return ranked.count(scores[answer]) == 1 and ranked.index(scores[answer]) == int(point * len(rivals))

    def fares(pick: Fact | None, answer: Fact, point: float) -> bool:
        return (pick == answer) == (point * len(rivals) < 1)

    def quick_misses(answer: Fact) -> int:
        query = answer[:2]
        own = {vote.object: kb.rules[vote.rule].weight for vote in shortcuts.votes(closure, query) if vote.direct}
        met = (
            placed(own, answer[2], target.weight),
            placed(dict(mentions), answer[2], target.mentions),
            fares(decisions.consensus[query], answer, target.consensus),
            fares(decisions.greedy[query], answer, target.greedy),
        )
        return met.count(False)

    answers: Sequence[Fact] = rng.sample(world.accepted, len(world.accepted))
    quick = {answer: quick_misses(answer) for answer in answers}
    for misses in sorted(set(quick.values())):
        put_off = []
        for answer in (each for each in answers if quick[each] == misses):
            if fares(decisions.neighbourhood(answer[:2]), answer, target.neighbourhood):
                yield misses, answer[:2]
            else:
                put_off.append(answer[:2])
        yield from ((misses + 1, query) for query in put_off)


def _labels(kb: KnowledgeBase, closure: Closure, answer: Fact, margin: float) -> Labels:
    cast = [vote for vote in shortcuts.votes(closure, answer[:2]) if vote.sign > 0]
    return Labels(
        answer=answer[2],
        rectification=(),
        margin=margin,
        depth=closure.depth(answer),
        rivals=tuple(sorted(closure.objects(*answer[:2]))),
        rule_answers=tuple(
            tuple(sorted({vote.object for vote in cast if vote.rule == rule})) for rule in range(len(kb.rules))
        ),
    )
