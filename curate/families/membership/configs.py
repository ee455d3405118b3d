"""What a release ships: the sets, their queries, the templates, and a sample of the prompts that they make."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import pyarrow as pa
from pydantic import Field, PositiveInt

from curate.core.family import Config, ConfigRow
from curate.core.items import Check, Item, Row
from curate.core.options import Options
from curate.core.release import Release, column
from curate.errors import InputError
from curate.families.membership.ambiguity import left_out
from curate.families.membership.contents import ElementSet
from curate.families.membership.grid import Grid, Prompt, Question
from curate.families.membership.kinds import SetKind
from curate.families.membership.sampling import sample
from curate.families.membership.templates import TEMPLATES, Template, first_alike
from curate.families.membership.verifier import check_label
from curate.families.membership.weights import weight_faults

SETS = "membership-sets"
_KIND = "membership.set"
_TEXTS = pa.list_(pa.string())
_QUERY_COLUMNS = [
    column("answer", pa.bool_(), "Whether `element` is among `listed`."),
    column("listed", _TEXTS, "The elements, in the order in which they are shown."),
    column("element", pa.string(), "The element that is asked about."),
    column("query_type", pa.string(), "`positive`, `negative-member` or `negative-intruder`."),
    column("set_type", pa.string(), "Complete, related or unrelated; words or numbers."),
    column("question", pa.string(), "The same for all orders of one query."),
    column("order", pa.int32(), "Which of the question's orders this is."),
    column("ambiguous", pa.bool_(), "`element` is inside a listed element, so English can be read both ways."),
    column("explanation", pa.string(), "Why the answer is right."),
]


@lru_cache(maxsize=2)
def grid_of(release: Release) -> Grid:
    if SETS not in release.manifest.configs:
        raise InputError(f"The release has no config {SETS}, from which the grid is made. Add it to the recipe.")
    sets = [_set_of(row) for row in release.rows(SETS)]
    for content in sets:
        if (check := SetKind().check(content)).status == "failed":
            raise InputError(f"A set in {SETS} cannot be used: {check.reason}")
    return Grid(sets)


def _set_of(row: Row) -> ElementSet:
    return ElementSet.model_validate({name: row[name] for name in ElementSet.model_fields})


def _compared(row: Row, expected: Row, then: Check) -> Check:
    if differing := [name for name, value in expected.items() if row[name] != value]:
        return Check.failed(f"not as the grid has it: {', '.join(differing)}")
    return then


def _query(question: Question, order: int) -> Row:
    return {
        "answer": question.answer,
        "listed": list(question.orders[order]),
        "element": question.element,
        "query_type": question.type,
        "set_type": question.set.category,
        "question": question.key,
        "order": order,
        "ambiguous": question.ambiguous,
    }


def _explained(listed: Sequence[str], element: str) -> Row:
    if element in listed:
        why = f'"{element}" is number {listed.index(element) + 1} of the {len(listed)} listed elements, so it is'
    else:
        why = f'None of the {len(listed)} listed elements is "{element}" itself, so it is not'
    return {"explanation": f"{why} in the set."}


class PromptOptions(Options):
    count: PositiveInt | None = Field(None, description="The size of the sample. Without it, every prompt is shipped.")


class Prompts(Config[ElementSet, PromptOptions]):
    """Rendered prompts: a seeded, weighted sample of the grid, or all of it."""

    kind = _KIND
    options = PromptOptions
    labels = ("answer",)
    facets = ("template_class", "query_type", "set_type", "ambiguous")
    schema = pa.schema(
        [
            column("prompt", pa.string(), "The whole message to the model."),
            *_QUERY_COLUMNS,
            column("template", pa.int32(), "The template's number in `membership-templates`."),
            column("template_class", pa.string(), "`NL1` or `NL2` (English), `CS` or `CA` (Python)."),
            column("index", pa.int64(), "The prompt's place in the grid."),
            column("weight", pa.float64(), "How many of the grid's prompts it stands for."),
        ]
    )

    def rows(self, items: Iterable[Item[ElementSet]], options: PromptOptions, seed: int) -> Iterator[ConfigRow]:
        item_of = {item.content.elements: item for item in items}
        for prompt, weight in sample(Grid(item.content for item in item_of.values()), options.count, seed, exact=True):
            item = item_of[prompt.question.set.elements]
            text = {"prompt": prompt.text} | _explained(prompt.listed, prompt.question.element)
            yield ConfigRow(self._row(prompt) | text | {"weight": weight}, item, prompt.id, "proved")

    @staticmethod
    def _row(prompt: Prompt) -> Row:
        return _query(prompt.question, prompt.order) | {
            "ambiguous": prompt.ambiguous,
            "template": prompt.template.number,
            "template_class": prompt.template.class_,
            "index": prompt.position,
        }

    def verify(self, row: Row, release: Release) -> Check:
        prompt = grid_of(release)[row["index"]]
        label = check_label(row["answer"], prompt.listed, prompt.question.element, prompt.template)
        return label if label.status == "failed" else _compared(row, self._row(prompt), label)

    def text(self, row: Row, release: Release, renderer: int) -> Row:
        explained = _explained(row["listed"], row["element"]) if renderer > 1 else {}
        return {"prompt": grid_of(release)[row["index"]].text} | explained

    def verify_all(self, release: Release, name: str) -> Iterable[str]:
        return weight_faults(release, name, grid_of(release))

    def notes(self, release: Release, name: str) -> Iterable[str]:
        grid = grid_of(release)
        queries = sum(question.size for question in grid.questions)
        yield f"The whole grid has {len(grid.sets):,} sets, {queries:,} queries and {len(grid):,} prompts."
        yield "Weigh rows by `weight` to estimate a rate over the whole grid."


class Sets(Config[ElementSet, Options]):
    """The sets. With the templates, they give every prompt of the grid."""

    kind = _KIND
    facets = ("type",)
    schema = pa.schema(
        [
            column("elements", _TEXTS, "The elements. Numbers are text too."),
            column("type", pa.string(), "`complete` (it exhausts a category), `related` or `unrelated`."),
            column("connection", pa.string(), "What the elements have in common."),
            column("intruder", pa.string(), "An element from elsewhere, for the negative-intruder queries."),
            column("orders", pa.int32(), "Of more orders than this, a query takes a sample."),
            column("keep_ambiguous", pa.bool_(), "Prompts with an element inside another are flagged and kept."),
            column("left_out", _TEXTS, "The templates that the set stays out of, and why."),
        ]
    )

    def rows(self, items: Iterable[Item[ElementSet]], options: Options, seed: int) -> Iterator[ConfigRow]:
        for item in items:
            warnings = list(left_out(item.content).values())
            yield ConfigRow(item.content.model_dump(mode="json") | {"left_out": warnings}, item)

    def verify(self, row: Row, release: Release) -> Check:
        return SetKind().check(_set_of(row))  # `left_out` holds warnings, and the grid does not rest on them

    def content(self, row: Row) -> ElementSet:
        return _set_of(row)


class Queries(Config[ElementSet, Options]):
    """The queries: each question about each set, in each order."""

    kind = _KIND
    labels = ("answer",)
    facets = ("query_type", "set_type")
    schema = pa.schema(_QUERY_COLUMNS)

    def rows(self, items: Iterable[Item[ElementSet]], options: Options, seed: int) -> Iterator[ConfigRow]:
        for item in items:
            for question in Grid([item.content]).questions:
                for order in range(question.size):
                    values = _query(question, order) | _explained(question.orders[order], question.element)
                    yield ConfigRow(values, item, f"{question.key}-{order}", "proved")

    def verify(self, row: Row, release: Release) -> Check:
        label = check_label(row["answer"], tuple(row["listed"]), row["element"])
        if label.status == "failed":
            return label
        return _compared(row, _query(grid_of(release).by_key[row["question"]], row["order"]), label)

    def text(self, row: Row, release: Release, renderer: int) -> Row:
        return _explained(row["listed"], row["element"]) if renderer > 1 else {}


class Templates(Config[ElementSet, Options]):
    """The prompt templates, with their features."""

    kind = _KIND
    facets = ("template_class",)
    schema = pa.schema(
        [
            column("template", pa.int32(), "The template's number."),
            column("template_class", pa.string(), "`NL1` or `NL2` (English), `CS` or `CA` (Python)."),
            column("features", _TEXTS, "Each feature, as `name=option`."),
            column("example", pa.string(), "The prompt that asks whether Z is among A, B and C."),
            column("same_as", pa.int32(), "The first template that renders alike. Mostly its own number."),
        ]
    )

    def rows(self, items: Iterable[Item[ElementSet]], options: Options, seed: int) -> Iterator[ConfigRow]:
        for template in TEMPLATES:
            yield ConfigRow(self._row(template) | self._example(template), part=str(template.number))

    @staticmethod
    def _row(template: Template) -> Row:
        return {
            "template": template.number,
            "template_class": template.class_,
            "features": [f"{name}={option}" for name, option in template.features.items()],
            "same_as": first_alike()[template.number],
        }

    def verify(self, row: Row, release: Release) -> Check:
        return _compared(row, self._row(TEMPLATES[row["template"]]), Check.well_formed())

    @staticmethod
    def _example(template: Template) -> Row:
        return {"example": template.render(("A", "B", "C"), "Z")}

    def text(self, row: Row, release: Release, renderer: int) -> Row:
        return self._example(TEMPLATES[row["template"]])
