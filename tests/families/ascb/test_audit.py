from curate.families.ascb.baselines import NAMING_BASELINES
from curate.families.ascb.scoring import RELATIONS
from curate.release.audit import audit_release


def test_the_string_rule_names_the_relations_of_questions_that_repeat_q1():
    base = "Which films were directed by Ana"
    questions = {"q1": f"{base}?", "q2": "Name the films that have Ana as their director."}
    questions |= {"q3": f"{base} and are set in Lima?", "q4": f"{base} but are not set in Lima?"}
    named = NAMING_BASELINES["strings"](questions, None)["relations"]
    assert named == {key: relation.name for key, relation in RELATIONS.items()}


def test_the_audit_shows_which_shortcuts_still_work(ascb_release):
    findings = audit_release(ascb_release, tasks="ascb-classify").findings
    scores = {each.shortcut: each.estimate.value for each in findings if each.facet is None}
    assert scores["strings"] < 0.6 < 0.9 < scores["names"]
    assert "ascb-classify: shortcuts" in (ascb_release.folder / "README.md").read_text()
