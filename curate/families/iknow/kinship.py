"""Who is of one family, and whether the facts about them could all be true."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from curate.families.iknow.draft import Draft
from curate.logic.mln.model import Fact

_MOST_ELDERS = 2  # in one order: parents, or teachers

_Steps = Mapping[str, list[tuple[str, int]]]


def is_plausible(draft: Draft, facts: Iterable[Fact]) -> bool:
    """Nobody is stated to have three parents, and nobody marries across generations. `facts` include derived ones."""
    traits = draft.book.traits
    personal = [fact for fact in facts if draft.kinds[fact[0]] == draft.kinds[fact[2]] == "person"]
    peers = [fact for fact in personal if fact[1] in traits.symmetric]
    orders = defaultdict(list)
    for fact in personal:
        if (rank := traits.ranks.get(fact[1])) and rank.stated:
            orders[rank.order].append((fact[::2] if rank.subject_above else fact[::-2], fact in draft.facts))
    for pairs in orders.values():
        elders, steps = defaultdict(set), defaultdict(list)
        for (elder, younger), stated in pairs:
            elders[younger].update([elder] if stated else [])
            steps[elder].append((younger, 1))
            steps[younger].append((elder, -1))
        for one, _, other in peers:
            steps[one].append((other, 0))
            steps[other].append((one, 0))
        if max(map(len, elders.values())) > _MOST_ELDERS or not _has_generations(steps):
            return False
    return not _doubly_bound(peers)


def families(draft: Draft) -> dict[str, str]:
    """For each person, one who stands for their family by the stated facts. A family shares a surname."""
    head = {entity: entity for entity, kind in draft.kinds.items() if kind == "person"}
    for one, relation, other in draft.facts:
        if relation in draft.book.kinship and one in head and other in head:
            joined, kept = head[one], head[other]
            head = {person: kept if its == joined else its for person, its in head.items()}
    return head


def _has_generations(steps: _Steps) -> bool:
    """Whether everyone can be given a generation that agrees with each step."""
    generation: dict[str, int] = {}
    for first in steps:
        waiting = [] if first in generation else [(first, 0)]
        while waiting:
            person, level = waiting.pop()
            if person not in generation:
                generation[person] = level
                waiting += [(other, level + step) for other, step in steps[person]]
            elif generation[person] != level:
                return False
    return True


def _doubly_bound(peers: Collection[Fact]) -> bool:
    """Whether two people are peers in two ways, as siblings and as spouses."""
    ways = {(frozenset(fact[::2]), fact[1]) for fact in peers}
    return len(ways) > len({pair for pair, _ in ways})
