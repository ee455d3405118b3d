"""What the audit shows beyond scores: whether one feature of an argument gives the winner away, and what is asked."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from statistics import fmean

from curate.core.tasks import Sample, Table
from curate.families.iknow import shortcuts
from curate.logic.mln import solver
from curate.logic.mln.grounding import Firing
from curate.logic.mln.model import Fact, KnowledgeBase

_FEWEST_ITEMS = 20  # a share of fewer says nothing
_RELATIONS_SHOWN = 8

_Rows = list[list[str | int | float | None]]


class _Question:
    """A conflict item, with its arguments."""

    def __init__(self, sample: Sample) -> None:
        self.kb = KnowledgeBase.model_validate_json(sample.input["kb"])
        assert self.kb.query is not None
        self.query, self.answer, self.size = self.kb.query, sample.target["answer"], sample.facets["facts_per_relation"]
        self.closure, self.known = solver.known_closure(self.kb), set(self.kb.facts)
        self.rivals = self.closure.objects(*self.query)
        self.arguments: dict[str, list[Firing]] = defaultdict(list)
        self.denials: dict[str, list[Firing]] = defaultdict(list)
        self.consequences: dict[str, list[Firing]] = defaultdict(list)
        for firing in self.closure.firings:
            used = [fact[2] for fact in firing.premises if fact[:2] == self.query]
            concluded = [firing.conclusion[2]] if firing.conclusion[:2] == self.query else []
            if not self.closure.rules[firing.rule].negated:
                for rival in concluded:
                    self.arguments[rival].append(firing)
                for rival in used:
                    self.consequences[rival].append(firing)
            elif firing.conclusion in self.closure.facts:
                for rival in (*used, *concluded):
                    self.denials[rival].append(firing)

    def having(self, test: Callable[[Firing], bool]) -> list[str]:
        return [rival for rival in self.rivals if any(map(test, self.arguments[rival]))]

    def foremost(self, key: Callable[[Firing], float]) -> list[str]:
        least = min(key(firing) for firings in self.arguments.values() for firing in firings)
        return self.having(lambda firing: key(firing) == least)

    def place(self, firing: Firing) -> int:
        return min(
            (self.kb.facts.index(fact) for fact in firing.premises if fact in self.known), default=len(self.known)
        )

    def depth(self, firing: Firing) -> int:
        return max(self._rounds[fact] for fact in firing.premises)

    @cached_property
    def _rounds(self) -> dict[Fact, int]:
        return self.closure.rounds(withhold=lambda fact: False)

    def bearing(self) -> int:
        """How many known facts the arguments for and against the rivals rest on."""
        firings = [
            each for side in (self.arguments, self.denials, self.consequences) for own in side.values() for each in own
        ]
        facts = {fact for firing in firings for fact in (*firing.premises, firing.conclusion)}
        while True:
            derived = facts - self.known
            more = {fact for firing in self.closure.firings if firing.conclusion in derived for fact in firing.premises}
            if more <= facts:
                return len(facts & self.known)
            facts |= more

    def negation_decides(self) -> bool:
        rules = tuple(rule for rule in self.kb.rules if not rule.parsed.negated)
        return bool(self.denials) and solver.answer(self.kb.model_copy(update={"rules": rules})).objects != (
            self.answer,
        )


_FEATURES: dict[str, Callable[[_Question], list[str]]] = {
    "has an argument of several steps": lambda q: q.having(lambda firing: q.depth(firing) > 0),
    "has an argument of one step": lambda q: q.having(lambda firing: q.depth(firing) == 0),
    "has the deepest argument": lambda q: q.foremost(lambda firing: -q.depth(firing)),
    "has a rule with one premise": lambda q: q.having(lambda firing: len(firing.premises) == 1),
    "has a premise that points at the subject": lambda q: q.having(
        lambda firing: any(fact[2] == q.query[0] for fact in firing.premises)
    ),
    "has a premise of the queried relation": lambda q: q.having(
        lambda firing: any(fact[1] == q.query[1] for fact in firing.premises)
    ),
    "has the first of the rules that fire": lambda q: q.foremost(lambda firing: firing.rule),
    "has the last of the rules that fire": lambda q: q.foremost(lambda firing: -firing.rule),
    "has the earliest fact": lambda q: q.foremost(q.place),
    "is denied by a negation": lambda q: [rival for rival in q.rivals if q.denials.get(rival)],
    "leads on to a known fact": lambda q: [
        rival for rival in q.rivals if any(firing.conclusion in q.known for firing in q.consequences.get(rival, ()))
    ],
    "is mentioned most": lambda q: shortcuts.most_mentioned(q.kb.facts, q.rivals),
}


def of_questions(samples: Sequence[Sample]) -> Iterator[Table]:
    conflicts = [_Question(sample) for sample in samples if sample.facets["conflict"] == "conflict"]
    if len(conflicts) >= _FEWEST_ITEMS:
        yield _single_features(conflicts)
        yield _by_size(conflicts)
        asked = Counter(question.query[1] for question in conflicts)
        rows: _Rows = [
            [name, count, _percent(count / len(conflicts))] for name, count in asked.most_common(_RELATIONS_SHOWN)
        ]
        note = f"Conflict items ask about {len(asked)} relations."
        yield Table("iknow-qa: queried relations", ["Relation", "Conflict items", "Share (%)"], rows, note)


def _single_features(questions: Sequence[_Question]) -> Table:
    rows: _Rows = []
    for name, feature in _FEATURES.items():
        having = [(question, feature(question)) for question in questions]
        lacking = [(question, [each for each in question.rivals if each not in found]) for question, found in having]
        rows.append([name, *_wins_of_the_only_one(having), *_wins_of_the_only_one(lacking)])
    return Table(
        "iknow-qa: single features of a rival",
        ["The only rival that", "Items", "Wins (%)", "Items where one alone does not", "It wins (%)"],
        rows,
        f"On conflict items, where chance is {_percent(fmean(1 / len(each.rivals) for each in questions))}%. "
        f"A share of fewer than {_FEWEST_ITEMS} items is left out.",
    )


def _wins_of_the_only_one(picked: Sequence[tuple[_Question, list[str]]]) -> tuple[int, float | None]:
    wins = [found == [question.answer] for question, found in picked if len(found) == 1]
    return len(wins), _percent(fmean(wins)) if len(wins) >= _FEWEST_ITEMS else None


def _by_size(questions: Sequence[_Question]) -> Table:
    rows: _Rows = []
    for size in sorted({question.size for question in questions}, key=lambda size: (size is None, size)):
        own = [question for question in questions if question.size == size]
        rows.append(
            [
                size or "not padded",
                len(own),
                round(fmean(len(question.known) for question in own), 1),
                round(fmean(question.bearing() for question in own), 1),
                sum(question.negation_decides() for question in own),
            ]
        )
    columns = [
        "Facts per relation",
        "Items",
        "Known facts",
        "Those that bear on the query",
        "Items that a negation decides",
    ]
    return Table("iknow-qa: conflict items by size", columns, rows)


def of_rectifications(samples: Sequence[Sample]) -> Iterator[Table]:
    counts = Counter((len(sample.input["new_facts"]), len(sample.target["edits"])) for sample in samples)
    half = sum(count for (stated, wrong), count in counts.items() if wrong == (stated + 1) // 2)
    yield Table(
        "iknow-rectification: how many new facts are wrong",
        ["New facts", "Items with one wrong", "Items with two wrong"],
        [[stated, counts[stated, 1], counts[stated, 2]] for stated in sorted({stated for stated, _ in counts})],
        f"It is half of them, rounded up, in {_percent(half / len(samples))}% of the items.",
    )


def _percent(share: float) -> float:
    return round(100 * share, 1)
