"""Review within a whole job, through a real Label Studio."""

from curate.workspace.releases import OpenedRelease
from curate.workspace.store import Workspace
from tests.commands import run
from tests.model_server import ModelServer
from tests.review.samples import ACCEPT, CHECKS, GOOD_RULE, GRAPH, REAL, VETO
from tests.review.studios import entry

pytestmark = REAL

QUESTIONS = {
    "q1": "Which countries border Austria?",
    "q2": "Which countries are near Austria?",
    "q3": "Which countries that border Austria are landlocked?",
    "q4": "Which countries that border Austria have a coast?",
}
MENDED = "With which countries does Austria share a border?"


def agent(request):
    fields = request.schema["properties"]
    if "verdict" in fields:
        return dict.fromkeys(fields, "") | {"verdict": "sound", "reason": "They fit."}
    return {name: QUESTIONS[name] for name in fields}


def test_an_agents_quadruple_is_edited_by_a_reviewer_and_released(real_studio, tmp_path):
    with ModelServer(agent) as model:
        flags = (
            "--count",
            1,
            "--model",
            "scripted",
            "--base-url",
            model.url,
            "--out",
            tmp_path / "out",
            "--workers",
            1,
        )
        assert "wait for a verdict" in run("build", "ascb-agents", *flags).out
        calls, (editor, other) = len(model.requests), real_studio.seats()
        real_studio.answer(editor, **CHECKS | ACCEPT | {"equivalent": "No", "q2": MENDED})
        real_studio.answer(other, **CHECKS | ACCEPT)

        assert "wait for a verdict" in run("build", "ascb-agents", *flags).out
        assert not (tmp_path / "out").exists()
        (second_look,) = [seat for seat in real_studio.seats() if seat.data["q2"] == MENDED]
        real_studio.answer(second_look, **CHECKS | ACCEPT)

        run("build", "ascb-agents", *flags)
        assert len(model.requests) == calls
    run("release", "verify", tmp_path / "out")
    (row,) = OpenedRelease(tmp_path / "out").rows("ascb")
    assert (row["q2"], row["text_by"], row["accepted_by"], row["check"]) == (MENDED, "reviewer", 2, "well_formed")


def test_mining_again_keeps_verdicts(real_studio):
    mine = ("propose", "iknow.rules", *GRAPH, "--workers", 1)
    run(*mine, "--min-confidence", 0.9)
    run("review", "push", "iknow.rule", "--reviewers", 1, "--limit", 3)
    accepted, vetoed, edited = real_studio.seats()
    real_studio.answer(accepted, **GOOD_RULE)
    real_studio.answer(vetoed, **VETO)
    real_studio.answer(edited, **GOOD_RULE, wording=f"Mostly: {edited.data['sentence']}")
    run("review", "pull")

    run(*mine, "--min-confidence", 0.6)
    with Workspace() as workspace:
        assert len(workspace.origins(accepted.item)) == 2
        live = workspace.ids("iknow.rule")
    found = [(each.status, each.accepted_by) for each in map(entry, (accepted.item, vetoed.item, edited.item))]
    assert found == [("live", 1), ("rejected", 0), ("replaced", 0)]
    assert run("review", "push", "iknow.rule", "--dry-run", "--json").json["items"] == len(live) - 2
