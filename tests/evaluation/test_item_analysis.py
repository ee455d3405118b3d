import json
from contextlib import closing

import pytest

from curate.core.tasks import Sample
from curate.evaluation.item_analysis import analyse_items
from curate.evaluation.plan import Plan
from curate.evaluation.records import Examiner
from curate.evaluation.store import writing
from curate.evaluation.summary import TaskResults

QUESTIONS = ("q1", "q2", "q3", "q4")


def stored(folder, model, rows):
    """A run of the Base task that holds these recorded answers."""
    plan = Plan(release="recorded", fingerprint="", family="ascb", task="ascb", model=model)
    plan = plan.with_options({"preset": "paper"})
    examiner = Examiner(plan)
    with writing(folder, plan) as writer:
        for position, (id, row) in enumerate(rows.items()):
            sample = Sample(id, {**{q: q for q in QUESTIONS}, "entities": []}, {"answer": {}, "complete": False}, id)
            writer.add(position, examiner.score(sample, {"answers": row["answers"]}, []))
        writer.finish()
    return writer.run


def broken(row):
    q1, q2, q3, q4 = (set(row["answers"][question]) for question in QUESTIONS)
    return [q1 != q2, not q3 <= q1, not q4 <= q1, bool(q3 & q4), q3 | q4 != q1 or bool(q3 & q4)]


@pytest.mark.slow
def test_the_analysis_of_four_models_agrees_with_a_plain_recount(real_data, tmp_path):
    recorded = {
        file.stem: {f"{row['source']}-{row['row']}": row for row in map(json.loads, file.read_text().splitlines())}
        for file in (real_data / "ascb" / "answers").glob("*.jsonl")
    }
    runs = {model: stored(tmp_path, model, rows) for model, rows in recorded.items()}
    ids = sorted(set.intersection(*map(set, recorded.values())))
    passed = {model: {id for id in ids if not any(broken(rows[id]))} for model, rows in recorded.items()}
    ranked = sorted(passed, key=lambda model: -len(passed[model]))
    # The weakest model passes no quadruple, so the other three are also analysed alone.
    for models, half in [(ranked, 2), (ranked[:3], 1)]:
        with closing(TaskResults([runs[model] for model in sorted(models)])) as results:
            found = analyse_items(results)
        inverted = [
            id
            for id in ids
            if not any(id in passed[model] for model in models[:half])
            and all(id in passed[model] for model in models[-half:])
        ]
        alike = [id for id in ids if len({tuple(broken(recorded[model][id])) for model in models}) == 1]
        assert (found.models, found.ids, found.inverted) == (models, ids, inverted)
        assert found.all_right == [id for id in ids if all(id in passed[model] for model in models)]
        assert found.same_mistake == [id for id in alike if id not in passed[models[0]]]
    assert found.all_right and found.inverted and found.same_mistake
