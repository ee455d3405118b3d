"""The grid: each question about each set, in each order, under each template. Prompts are made only when asked for."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import accumulate, permutations
from math import factorial
from random import Random
from typing import Literal, NamedTuple

from curate.families.membership.ambiguity import Templates, enclosing, left_out
from curate.families.membership.contents import ElementSet
from curate.families.membership.templates import TEMPLATES, Template
from curate.files.canonical import derive_seed, digest

QueryType = Literal["positive", "negative-member", "negative-intruder"]


@dataclass(frozen=True, eq=False)
class Question:
    """What the paper calls an order-independent query. With one of its `orders`, it is a query."""

    set: ElementSet
    type: QueryType
    listed: tuple[str, ...]
    element: str
    templates: tuple[Template, ...]
    """Those that its set is not left out of."""

    @property
    def answer(self) -> bool:
        return self.type == "positive"

    @cached_property
    def key(self) -> str:
        """The same in every release that has this question."""
        return digest(self.set.mentioned, self.listed, self.element, self.size)[:12]

    @cached_property
    def size(self) -> int:
        """The number of its orders."""
        return min(factorial(len(self.listed)), self.set.orders)

    @property
    def orders(self) -> tuple[tuple[str, ...], ...]:
        return _orders(self.listed, self.size)

    @cached_property
    def ambiguous(self) -> bool:
        """The element is not listed, but is inside one that is, so that English prompts can be read both ways."""
        return not self.answer and enclosing(self.element, self.listed) is not None


@lru_cache(maxsize=1024)
def _orders(listed: tuple[str, ...], count: int) -> tuple[tuple[str, ...], ...]:
    if count == factorial(len(listed)):
        return tuple(permutations(listed))
    random = Random(derive_seed("orders", listed))
    drawn: dict[tuple[str, ...], None] = {}
    while len(drawn) < count:  # of `Random`, only `random()` is promised to be the same in every Python
        drawn[tuple(sorted(listed, key=lambda _: random.random()))] = None
    return tuple(drawn)


@cache
def _templates_outside(groups: frozenset[Templates]) -> tuple[Template, ...]:
    return tuple(template for template in TEMPLATES if not any(map(template.is_among, groups)))


def questions_of(content: ElementSet) -> Iterator[Question]:
    """An intruder, like a removed member, is asked about beside all the elements but one (the paper's section 3.4)."""
    elements, templates = content.elements, _templates_outside(frozenset(left_out(content)))
    for element in elements:
        yield Question(content, "positive", elements, element, templates)
    for removed in elements:
        rest = tuple(element for element in elements if element != removed)
        yield Question(content, "negative-member", rest, removed, templates)
        if content.intruder is not None:
            yield Question(content, "negative-intruder", rest, content.intruder, templates)


class Prompt(NamedTuple):
    position: int
    """Its index in the grid."""
    question: Question
    template: Template
    order: int

    @property
    def listed(self) -> tuple[str, ...]:
        return self.question.orders[self.order]

    @property
    def text(self) -> str:
        return self.template.render(self.listed, self.question.element)

    @property
    def id(self) -> str:
        return prompt_id(self.question.key, self.template.number, self.order)

    @property
    def ambiguous(self) -> bool:
        return self.question.ambiguous and not self.template.is_python


def prompt_id(question: str, template: int, order: int) -> str:
    return f"{question}-{template}-{order}"


class Grid:
    """A sequence of prompts, by question, then template, then order. Releases store indexes, so that order stays."""

    def __init__(self, sets: Iterable[ElementSet]) -> None:
        self.sets = sorted(sets, key=lambda content: (content.category, content.elements))
        self.questions = [question for content in self.sets for question in questions_of(content)]
        self.starts = list(accumulate((len(q.templates) * q.size for q in self.questions), initial=0))
        """The index of each question's first prompt, and last the grid's size."""

    @cached_property
    def by_key(self) -> dict[str, Question]:
        return {question.key: question for question in self.questions}

    def __len__(self) -> int:
        return self.starts[-1]

    def __getitem__(self, index: int) -> Prompt:
        if not 0 <= index < len(self):
            raise IndexError(f"the grid has no prompt {index}")
        place = bisect_right(self.starts, index) - 1
        question = self.questions[place]
        template, order = divmod(index - self.starts[place], question.size)
        return Prompt(index, question, question.templates[template], order)

    def __iter__(self) -> Iterator[Prompt]:
        for start, question in zip(self.starts, self.questions, strict=False):
            for place, template in enumerate(question.templates):
                for order in range(question.size):
                    yield Prompt(start + place * question.size + order, question, template, order)
