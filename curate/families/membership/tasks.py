"""The evaluation task."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import Field

from curate.core.items import Row
from curate.core.options import Options
from curate.core.release import Release
from curate.core.tasks import Baseline, Chart, Draw, Measure, Sample, Table, Task, Value
from curate.families.membership.audit import AUDIT
from curate.families.membership.configs import grid_of
from curate.families.membership.grid import Prompt
from curate.families.membership.replies import read_answer
from curate.families.membership.sampling import sample
from curate.families.membership.templates import first_alike
from curate.llm.chat import Ask, user

if TYPE_CHECKING:
    from curate.core.scores import Scores

_BASELINES: dict[str, Baseline] = {
    "yes": lambda input, random: {"answer": True},
    "random": lambda input, random: {"answer": random.random() < 0.5},
}


class MembershipOptions(Options):
    full: bool = Field(False, description="Run the whole grid, in place of the sample that the release ships.")


def as_sample(prompt: Prompt, weight: float, text: str) -> Sample:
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
    return Sample(prompt.id, {"prompt": text}, {"answer": question.answer}, cluster, facets, weight)


class Membership(Task[MembershipOptions]):
    """Whether an element is in a listed set. A limit draws from the whole grid."""

    config = "membership"
    options = MembershipOptions
    measures: Mapping[str, Measure] = {
        "accuracy": Measure("Accuracy"),
        "member_fpr": Measure("Member false positives", higher_is_better=False),
        "intruder_fpr": Measure("Intruder false positives", higher_is_better=False),
        "undecided": Measure("Undecided", higher_is_better=False),
    }
    baselines = _BASELINES
    audit = AUDIT
    breakdowns = ("template_class", "query_type", "set_type", "ambiguous")
    prompt_folder = Path(__file__).with_name("prompts")
    single_turn = True
    draws_itself = True

    def samples(self, release: Release, options: MembershipOptions, draw: Draw) -> Iterator[Sample]:
        grid = grid_of(release)
        if options.full or draw.limit is not None:
            for prompt, weight in sample(grid, draw.limit, draw.seed):
                yield as_sample(prompt, weight, prompt.text)
        else:
            for row in release.rows(self.config, draw.split, ["index", "weight", "prompt"]):
                yield as_sample(grid[row["index"]], row["weight"], row["prompt"])

    def count(self, release: Release, options: MembershipOptions, draw: Draw) -> int | None:
        if options.full or draw.limit is not None:
            return min(len(grid_of(release)), draw.limit or len(grid_of(release)))
        return super().count(release, options, draw)

    async def run(self, input: Row, ask: Ask, options: MembershipOptions) -> Row:
        reply = await ask([user(self.prompt("question.jinja", prompt=input["prompt"]))])
        answer = None if reply.status == "refused" else read_answer(reply.text)
        return {"answer": answer, "unparsable": answer is None}

    def score(self, sample: Sample, output: Row, options: MembershipOptions) -> Mapping[str, Value]:
        answer, query_type = output["answer"], sample.facets["query_type"]
        return {
            "accuracy": answer == sample.target["answer"],
            "member_fpr": answer is True if query_type == "negative-member" else None,
            "intruder_fpr": answer is True if query_type == "negative-intruder" else None,
            "undecided": answer is None,
        }

    def analyse(self, scores: "Scores") -> Iterable[Table | Chart]:
        from curate.families.membership.analysis import analyse

        return analyse(scores)
