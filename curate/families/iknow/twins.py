"""The same knowledge bases under other names, in another order, and in other words."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice
from random import Random

from curate.families.iknow.contents import Case, Labels, Phrasing
from curate.families.iknow.coupling import by_relation
from curate.families.iknow.invented_names import invent, reinvent
from curate.files.canonical import derive_seed
from curate.graph.wordings import fill
from curate.llm.answers import normal
from curate.logic.mln.model import Fact

_CANDIDATES = 12
_DRAWS = 8

Role = tuple[str, int]
"""A relation, and the place in its facts: 0 for the subject, 2 for the object."""


def twins(cases: Sequence[Case], seed: int) -> list[Case]:
    pool = _RealNames((case for case in cases if case.variant.names == "real"), Random(seed))
    return [_twin(case, pool, Random(derive_seed(seed, case.kb.model_dump_json()))) for case in cases]


def _roles(case: Case) -> dict[str, set[Role]]:
    roles = defaultdict(set)
    for fact in (*case.kb.facts, *case.kb.new_facts):
        roles[fact[0]].add((fact[1], 0))
        roles[fact[2]].add((fact[1], 2))
    return roles


class _RealNames:
    """The real names of all the items. A twin has no graph, so it borrows names that play the same roles elsewhere."""

    def __init__(self, cases: Iterable[Case], rng: Random) -> None:
        self.with_article: set[str] = set()
        self._roles: dict[str, set[Role]] = defaultdict(set)
        self._players: dict[Role, list[str]] = defaultdict(list)
        for case in cases:
            self.with_article.update(case.phrasing.with_article)
            for name, roles in _roles(case).items():
                self._roles[name] |= roles
        for name, roles in rng.sample(sorted(self._roles.items()), len(self._roles)):
            for role in roles:
                self._players[role].append(name)

    def like(self, name: str, roles: set[Role], taken: set[str], own: Collection[str], rng: Random) -> str | None:
        """One with as many of the `roles` as can be, then not of the item's `own`, then most like `name` elsewhere."""
        players = min((self._players[role] for role in sorted(roles)), key=len)
        start = rng.randrange(len(players))
        in_turn = (players[(start + step) % len(players)] for step in range(len(players)))
        free = islice((each for each in in_turn if each != name and normal(each) not in taken), _CANDIDATES)

        def likeness(other: str) -> tuple[int, bool, float]:
            ours, theirs = self._roles[name], self._roles[other]
            return len(roles & theirs), other not in own, len(ours & theirs) / len(ours | theirs)

        best = sorted(free, key=likeness, reverse=True)[:2]
        return rng.choice([each for each in best if likeness(each)[:2] == likeness(best[0])[:2]]) if best else None


def _new_names(case: Case, pool: _RealNames, rng: Random) -> dict[str, str]:
    """No entity keeps its name. Where the real names run out, the rest are invented."""
    entities, names, taken = _roles(case), dict[str, str](), set[str]()
    for old, roles in entities.items():
        new = pool.like(old, roles, taken, entities, rng) if case.variant.names == "real" else reinvent(old, rng)
        while new is None or new == old or normal(new) in taken:
            new = " ".join(invent(rng) for _ in old.split()[:2])
        names[old] = new
        taken.add(normal(new))
    return names


def _fresh_names(case: Case, pool: _RealNames, rng: Random) -> dict[str, str]:
    """Where few names suit a role, a renamed fact can be another of the original's. Those draws are passed over."""
    facts, draws = set(case.kb.facts), list[tuple[int, dict[str, str]]]()
    while len(draws) < _DRAWS:
        names = _new_names(case, pool, rng)
        draws.append((sum((names[s], relation, names[o]) in facts for s, relation, o in facts), names))
        if not draws[-1][0]:
            break
    return min(draws, key=lambda draw: draw[0])[1]


def _twin(case: Case, pool: _RealNames, rng: Random) -> Case:
    kb, labels, names = case.kb, case.labels, _fresh_names(case, pool, rng)
    assert kb.query is not None

    def renamed(facts: Iterable[Fact]) -> list[Fact]:
        return [(names[subject], relation, names[object_]) for subject, relation, object_ in facts]

    def in_order(objects: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(names[each] for each in objects))

    order, facts = rng.sample(range(len(kb.rules)), len(kb.rules)), rng.sample(renamed(kb.facts), len(kb.facts))
    if list(kb.facts) == sorted(kb.facts, key=by_relation):  # long lists are sorted, so that facts can be found
        facts.sort(key=by_relation)
    new_facts = rng.sample(renamed(kb.new_facts), len(kb.new_facts))
    changes = {
        "rules": tuple(kb.rules[number] for number in order),
        "facts": tuple(facts),
        "new_facts": tuple(new_facts),
        "query": (names[kb.query[0]], kb.query[1]),
    }
    statements, questions = _safe_wordings(case)
    chosen = zip(renamed((*kb.facts, *kb.new_facts)), case.phrasing.statements, strict=True)
    kept = {fact: choice for fact, choice in chosen if fact[1] in (case.phrasing.restricted or ())}
    if case.variant.names == "real":
        with_article = pool.with_article.intersection(names.values())
    else:
        with_article = {names[name] for name in case.phrasing.with_article}
    phrasing = Phrasing(
        rules=tuple(case.phrasing.rules[number] for number in order),
        wordings=case.phrasing.wordings,
        statements=tuple(kept.get(fact, rng.choice(statements[fact[1]])) for fact in (*facts, *new_facts)),
        question=rng.choice(questions),
        with_article=tuple(sorted(with_article)),
        value_nouns=case.phrasing.value_nouns,
        restricted=case.phrasing.restricted,
    )
    labels = Labels(
        answer=names[labels.answer],
        rectification=tuple(sorted(renamed(labels.rectification))),
        margin=labels.margin,
        depth=labels.depth,
        rivals=in_order(labels.rivals),
        rule_answers=tuple(in_order(labels.rule_answers[number]) for number in order),
    )
    return case.model_copy(update={"kb": kb.model_copy(update=changes), "phrasing": phrasing, "labels": labels})


def _safe_wordings(case: Case) -> tuple[Mapping[str, list[int]], list[int]]:
    """The statements of each relation, and the questions, that cannot be mistaken for others.

    A relation that the original always states in the words of the rules may have to be, so it stays so.
    """
    kb, phrasing = case.kb, case.phrasing
    chosen = zip((*kb.facts, *kb.new_facts), phrasing.statements, strict=True)
    varied = {fact[1] for fact, choice in chosen if choice}
    uses = Counter(fill(text, "_", "_") for each in phrasing.wordings for text in (*each.statements, *each.questions))

    def unmistakable(templates: Sequence[str]) -> list[int]:
        return [place for place, text in enumerate(templates) if uses[fill(text, "_", "_")] == 1]

    statements = {
        each.relation: (unmistakable(each.statements) if each.relation in varied else []) or [0]
        for each in phrasing.wordings
    }
    asked = next(each for each in phrasing.wordings if kb.query and each.relation == kb.query[1])
    return statements, unmistakable(asked.questions) or [phrasing.question]
