from curate.families.ascb.audit import CLASSIFYING
from curate.families.ascb.baselines import NAMING_BASELINES
from curate.families.ascb.scoring import RELATIONS
from curate.release.audit import audit_release


def test_the_string_rule_names_the_relations_of_questions_that_repeat_q1():
    base = "Which films were directed by Ana"
    questions = {"q1": f"{base}?", "q2": "Name the films that have Ana as their director."}
    questions |= {"q3": f"{base} and are set in Lima?", "q4": f"{base} but are not set in Lima?"}
    named = NAMING_BASELINES["strings"](questions, None)["relations"]
    assert named == {key: relation.name for key, relation in RELATIONS.items()}


def test_the_learner_sees_counts_and_not_a_questions_place():
    questions = {"q1": "Who acted in Dawn?", "q2": "Name the cast of Dawn."}
    questions |= {"q3": "Who in Dawn is from Lima?", "q4": "Who in Dawn is not from Lima?"}
    asked = dict(zip(RELATIONS, CLASSIFYING.learners["counts"].questions(questions), strict=True))
    (contains,) = (each.features for each in asked["N41"] if each.value == "Contains")
    assert (contains["more words"], contains["more names"], contains["denials in the last"]) == (3, 1, 1)
    swapped = CLASSIFYING.learners["counts"].questions(questions | {"q2": questions["q4"]})
    assert swapped[list(RELATIONS).index("E12")] == asked["N41"]


def test_the_audit_shows_which_shortcuts_still_work(ascb_release):
    findings = audit_release(ascb_release, tasks="ascb-classify").findings
    scores = {each.shortcut: each.estimate.value for each in findings if each.facet is None}
    assert scores["strings"] < 0.55 and scores["names"] > 0.9
    assert "ascb-classify: shortcuts" in (ascb_release.folder / "README.md").read_text()
