"""The shortcuts that `release audit` tries on scenarios."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from curate.core.items import Row
from curate.core.tasks import Audit, Learner, Sample, Table
from curate.families.logicbench.baselines import formulas_in
from curate.families.logicbench.overlap import candidates
from curate.families.logicbench.small_models import solver_for
from curate.logic.fol import Undecided, negate
from curate.logic.fol.formulas import Constant, symbols


def restating(input: Row, answers: Sequence[bool]) -> list[bool]:
    """For each query, whether one statement is enough for its answer."""
    given, queries = formulas_in(input)
    denials = [negate(query) if answer else query for query, answer in zip(queries, answers, strict=True)]
    solver = solver_for([*given, *denials])
    subjects = [{each.name for each in symbols(one) if not isinstance(each, Constant)} for one in (*given, *denials)]

    def settles(statement: int, denial: int) -> bool:
        with suppress(Undecided):
            return not subjects[statement].isdisjoint(subjects[denial]) and not solver.satisfiable([statement, denial])
        return False

    return [any(settles(each, denial) for each in range(len(given))) for denial in range(len(given), len(subjects))]


def _restating_share(samples: Sequence[Sample]) -> Iterator[Table]:
    found: defaultdict[str, list[bool]] = defaultdict(list)
    for sample in samples:
        facet = "rung" if sample.facets.get("rung") else "level"
        restated = restating(sample.input, sample.target["answer"])
        found["all"] += restated
        found[f"{facet} {sample.facets[facet]}"] += restated
    rows = [(name, len(each), f"{100 * sum(each) / len(each):.1f}") for name, each in sorted(found.items())]
    yield Table(
        "logicbench-cross: queries that restate the context",
        ["Scenarios", "Queries", "Restating (%)"],
        rows,
        "A query restates the context if a single statement settles it.",
    )


CROSS_AUDIT = Audit(
    shortcuts={
        "always-yes": "yes to everything",
        "always-no": "no to everything",
        "no-negation": "yes unless the question has a negation",
        "nearest-sentence": "yes if the question and the statement most like it have an even number of negations",
        "fixed-world": "what is true in a random world, whatever the context says, and so always consistent",
    },
    learners={
        "overlap": Learner(
            "the question's form, and the words, negations and order of the statements that share its words",
            questions=candidates,
            gold=lambda sample: sample.target["answer"],
            output=lambda input, picked: {"answer": list(picked)},
        )
    },
    measures=("accuracy", "cqc", "all_right"),
    by=("level", "rung"),
    findings=_restating_share,
)
