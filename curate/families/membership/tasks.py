"""The evaluation task."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from curate.core.items import Row
from curate.core.options import Options
from curate.core.release import Release
from curate.core.tasks import Chart, Draw, Mark, Measure, Sample, Table, Task, Value
from curate.errors import InputError
from curate.families.membership.audit import AUDIT
from curate.families.membership.baselines import BASELINES
from curate.families.membership.configs import grid_of
from curate.families.membership.grid import Prompt
from curate.families.membership.replies import read_answer
from curate.families.membership.sampling import sample
from curate.families.membership.templates import first_alike
from curate.llm.answers import read_yes_no
from curate.llm.chat import Ask, user

if TYPE_CHECKING:
    from curate.core.scores import Scores


class MembershipOptions(Options):
    full: bool = Field(False, description="Run the whole grid, in place of the sample that the release ships.")
    reading: Literal["paper", "fair"] = Field(
        "paper", description="`paper` leaves any reply with both yes and no undecided. `fair` takes what it commits to."
    )


def _error(title: str, about: str) -> Measure:
    return Measure(title, higher_is_better=False, about=about)


def as_sample(prompt: Prompt, weight: float, text: str, explanation: str = "") -> Sample:
    question, template = prompt.question, prompt.template
    facets: dict[str, Value] = {
        "template_class": template.class_,
        "query_type": question.type,
        "set_type": question.set.category,
        "ambiguous": prompt.ambiguous,
        "question": question.key,
        "template": template.number,
        "order": prompt.order,
        "orders": question.size,
    }
    # Identical prompts share a cluster, and so a shard, whose cache pays for them once.
    cluster = f"{question.key}-{first_alike()[template.number]}"
    input = {"prompt": text, "listed": len(question.listed)}
    return Sample(prompt.id, input, {"answer": question.answer}, cluster, facets, weight, explanation)


class Membership(Task[MembershipOptions]):
    """Whether an element is in a listed set. With `--limit`, prompts are drawn from the whole grid and weighted."""

    config = "membership"
    options = MembershipOptions
    scoring_options = ("reading",)
    measures: Mapping[str, Measure] = {
        "accuracy": Measure("Accuracy", about="The share of prompts answered rightly. An undecided reply is wrong."),
        "member_fpr": _error(
            "Member false positives",
            "The share of yeses for an element that belongs with the listed ones, but is not listed.",
        ),
        "intruder_fpr": _error(
            "Intruder false positives", "The share of yeses for an element that is neither listed nor of their kind."
        ),
        "undecided": _error("Undecided", "The share of replies that gave neither yes nor no, or both."),
    }
    baselines = BASELINES
    audit = AUDIT
    breakdowns = ("template_class", "query_type", "set_type", "ambiguous")
    prompt_folder = Path(__file__).with_name("prompts")
    single_turn = True
    draws_itself = True

    def samples(self, release: Release, options: MembershipOptions, draw: Draw) -> Iterator[Sample]:
        if options.full and draw.where:
            raise InputError("--where chooses among the rows that the release ships, so it cannot go with --full.")
        grid = grid_of(release)
        if options.full or draw.limit is not None:
            for prompt, weight in sample(grid, draw.limit, draw.seed):
                yield as_sample(prompt, weight, prompt.text)
        else:
            for row in release.rows(self.config, draw.split):
                yield as_sample(grid[row["index"]], row["weight"], row["prompt"], row.get("explanation") or "")

    def count(self, release: Release, options: MembershipOptions, draw: Draw) -> int | None:
        if options.full or draw.limit is not None:
            return min(len(grid_of(release)), draw.limit or len(grid_of(release)))
        return super().count(release, options, draw)

    async def run(self, input: Row, ask: Ask, options: MembershipOptions) -> Row:
        reply = await ask([user(self.prompt("question.jinja", prompt=input["prompt"]))])
        answer = read_yes_no(reply) if options.reading == "fair" else read_answer(reply)
        return {"answer": answer, "unparsable": answer is None}

    def score(self, sample: Sample, output: Row, options: MembershipOptions) -> Mapping[str, Value]:
        answer, query_type = output["answer"], sample.facets["query_type"]
        return {
            "accuracy": answer == sample.target["answer"],
            "member_fpr": answer is True if query_type == "negative-member" else None,
            "intruder_fpr": answer is True if query_type == "negative-intruder" else None,
            "undecided": answer is None,
        }

    def gold_reply(self, sample: Sample) -> str:
        """Either reading takes yes for true, so the word is the one that the prompt uses."""
        words = ("True", "False") if sample.facets["template_class"] in ("CS", "CA") else ("Yes", "No")
        return words[not sample.target["answer"]]

    def marks(self, sample: Sample, output: Row, options: MembershipOptions, replies: Mapping[str, str]) -> list[Mark]:
        answer, gold, words = output["answer"], sample.target["answer"], {True: "yes", False: "no"}
        note = (
            "" if answer in (gold, None) else "The element is in the set." if gold else "The element is not in the set."
        )
        return [Mark(sample.input["prompt"], words.get(answer), words[gold], answer == gold, note)]

    def analyse(self, scores: "Scores") -> Iterable[Table | Chart]:
        from curate.families.membership.analysis import analyse

        return analyse(scores)
