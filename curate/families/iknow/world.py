"""The task that asks for every coupled choice at once. One answer can be guessed, but a cheapest world cannot."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from curate.core.items import Row
from curate.core.options import Options
from curate.core.release import Release
from curate.core.tasks import Audit, Draw, Mark, Measure, Sample, Task, Value
from curate.families.iknow import baselines
from curate.families.iknow.heuristics import Picks
from curate.llm.answers import normal, read_numbered
from curate.llm.chat import Ask, system, user

_SHOWN = ("rules", "constraints", "facts", "question", "subjects", "kb")
_MOST_MARKS = 10

_SHORTCUTS = {
    "vote": "gives each subject the answer with the most weight of derivations",
    "neighbourhood": "solves each subject exactly, on its neighbours alone",
    "greedy": "starts from the vote, and changes one answer at a time until no change helps",
    "consensus": "gives every subject the same answer",
}


def _picks(input: Row, answers: Mapping[str, str]) -> Picks:
    """The candidate that was named for each subject, or None where none was."""
    return {
        choice: next((fact for fact in facts if normal(fact[2]) == normal(answers.get(choice[0], ""))), None)
        for choice, facts in baselines.read(input["kb"]).candidates.items()
    }


class WholeWorld(Task[Options]):
    """Make every coupled choice at once. Any cheapest world is right, and regret says how far off the others are."""

    config = "iknow-world"
    prompt_folder = Path(__file__).with_name("prompts")
    single_turn = True
    measures: Mapping[str, Measure] = {
        "optimal": Measure(
            "Optimal",
            about="The share of replies whose world is a cheapest one.",
            words=("optimal", "", "not optimal"),
        ),
        "regret": Measure(
            "Regret",
            about="A reply's cost, from the least (0) to a blind guess's (100). An incomplete world has 100.",
            higher_is_better=False,
            headline=True,
        ),
    }
    baselines = baselines.WORLD
    breakdowns = ("rung", "choices")
    card_breakdowns = ("choices",)
    audit = Audit(shortcuts=_SHORTCUTS, measures=("optimal", "regret"), by=("rung",))

    def samples(self, release: Release, options: Options, draw: Draw) -> Iterator[Sample]:
        read = [*_SHOWN, "id", "cluster", "world", "cost", "rung", "choices", "explanation"]
        for row in release.rows(self.config, draw.split, read):
            answer = "\n".join(f"{number}: {name}" for number, name in enumerate(row["world"], 1))
            target = {"answer": answer, "world": row["world"], "cost": row["cost"]}
            input, facets = {name: row[name] for name in _SHOWN}, {"rung": row["rung"], "choices": row["choices"]}
            yield Sample(row["id"], input, target, row["cluster"], facets, explanation=row["explanation"])

    async def run(self, input: Row, ask: Ask, options: Options) -> Row:
        text = self.prompt("world.jinja", **input, knowledge=self.prompt("knowledge.jinja", **input))
        reply = await ask([system(self.prompt("semantics.jinja")), user(text)])
        rivals = {fact[2] for facts in baselines.read(input["kb"]).candidates.values() for fact in facts}
        subjects, lines = dict(enumerate(input["subjects"], 1)), read_numbered(reply, lambda: rivals)
        if not lines:
            return {"world": {}, "unparsable": True}
        return {"world": {subjects[number]: name for number, name in lines if number in subjects}}

    def score(self, sample: Sample, output: Row, options: Options) -> Mapping[str, Value]:
        decisions, picks = baselines.read(sample.input["kb"]), _picks(sample.input, output["world"])
        if not all(picks.values()):
            return {"optimal": 0.0, "regret": 1.0, "excess": None}
        least = sample.target["cost"]
        excess = decisions.cost(picks) - least
        regret = min(1.0, excess / (decisions.blind_cost - least)) if excess else 0.0
        return {"optimal": float(not excess), "regret": regret, "excess": excess}

    def gold_reply(self, sample: Sample) -> str:
        return f"<answer>\n{sample.target['answer']}\n</answer>"

    def marks(self, sample: Sample, output: Row, options: Options, replies: Mapping[str, str]) -> Sequence[Mark]:
        least, picks = sample.target["cost"], _picks(sample.input, output["world"])
        if lacking := sum(pick is None for pick in picks.values()):
            note = f"{lacking} of the {len(picks)} subjects got none of their candidates."
            return [Mark("The world's cost", None, f"{least:.12g}", False, note)]
        cost = baselines.read(sample.input["kb"]).cost(picks)
        marks = [Mark("The world's cost", f"{cost:.12g}", f"{least:.12g}", cost == least)]
        given = {choice[0]: pick[2] for choice, pick in picks.items() if pick}
        for subject, gold in zip(sample.input["subjects"], sample.target["world"], strict=True):
            if cost != least and given[subject] != gold:
                question = sample.input["question"].replace("[X]", subject)
                marks.append(Mark(question, given[subject], gold, None, "Another cheapest world may differ here."))
        return marks[:_MOST_MARKS]
