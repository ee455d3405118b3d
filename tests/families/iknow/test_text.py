"""English that is written, checked and read."""

import pytest

from curate.families.iknow import english, family, verifier
from curate.families.iknow.contents import Case, Labels, Phrasing, RelationWording, RulePhrasing, Variant, WordedRule
from curate.logic.mln.model import KnowledgeBase
from curate.logic.rules import parse_rule


def wording(relation, *statements, negated="{s} lacks {o}", question="Whom does {s} have?"):
    return RelationWording(
        relation=relation, label=relation, statements=statements, negated=negated, questions=(question,)
    )


WORDINGS = {
    "p": wording("p", "{s} joined {o}", "{s} is in the team {o}", negated="{s} never joined {o}"),
    "q": wording("q", "{s} supports {o}", question="Whom does {s} support?"),
}


@pytest.mark.parametrize(
    ("rule", "sentence"),
    [
        ("q(y,x) -> q(x,y)", "If [team A] supports [team B], then [team B] supports [team A]."),
        ("q(x,y) -> !p(y,x)", "If [team A] supports [team B], then [team B] never joined [team A]."),
        (
            "q(x,z) -> exists y: p(x,y) & q(z,y)",
            "If [team A] supports [team B], then there is some [team C] such that [team A] joined [team C] and "
            "[team B] supports [team C].",
        ),
    ],
)
def test_rules_in_english(rule, sentence):
    variables = english.placeholders(dict.fromkeys(english.in_order(parse_rule(rule)), "team"))
    assert english.rule_sentence(parse_rule(rule), variables, WORDINGS) == sentence


def case(facts, new_fact, gold, statements=(0, 0, 0), **labels):
    return Case(
        kb=KnowledgeBase(
            rules=[{"rule": "p(x,y) -> q(x,y)", "weight": 10}],
            facts=facts,
            single_valued=["q"],
            query=(facts[0][0], "q"),
            new_facts=[new_fact],
        ),
        phrasing=Phrasing(
            rules=[RulePhrasing(variables={"x": "fan", "y": "team"})],
            wordings=list(WORDINGS.values()),
            statements=statements,
            question=0,
            with_article=["Navy"],
        ),
        variant=Variant(facts_per_relation=2, weighting="equal", conflict="consistent", names="real"),
        labels=Labels(
            answer=gold, rectification=[(*new_fact[:2], gold)], margin=10, depth=1, rivals=[gold], rule_answers=[[gold]]
        ),
    )


def test_names_keep_their_shape():
    made = case([("iTunes", "p", "Navy"), ("Navy", "p", "{s} Inc.")], ("iTunes", "q", "Navy"), "Navy", (1, 0, 0))
    text = english.write(made.kb, made.phrasing)
    assert text.facts == ["iTunes is in the team Navy.", "The Navy joined {s} Inc."]
    assert text.new_facts == ["iTunes supports the Navy."]


@pytest.mark.parametrize(
    ("facts", "fault"),
    [
        ([("Al", "p", "Ajax"), ("Bo", "p", "Roma")], None),
        ([("Al", "p", "Ajax"), ("AL", "p", "Roma")], "two entities share a label"),
        ([("Al", "p", "Ajax"), ("Q42", "p", "Roma")], "bare id: the text has 'Q42'"),
        ([("Ajax", "p", "Ajax"), ("Bo", "p", "Roma")], "a label depends on two variables standing for one entity"),
    ],
)
def test_what_a_release_may_not_hold(facts, fault):
    made = case(facts, (facts[0][0], "q", "Roma"), "Ajax")
    found = verifier.text_fault(made.kb, made.phrasing) or verifier.label_fault(made.kb, made.variant, made.labels)
    assert found == fault


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({}, ""),
        ({"text": "If [fan] joined it, they support it."}, "placeholder lost"),
        ({"text": "[fan] [team] [coach]"}, "unknown placeholder"),
        ({"text": "[fan] has P54 [team]"}, "bare id"),
        ({"variables": {"x": "fan", "y": "fan"}}, "placeholders clash"),
        ({"rule": "p(x,y) ->"}, "unreadable rule"),
        ({"rule": "p(x,y) -> r(x,y)"}, "relations differ"),
    ],
)
def test_a_rule_is_checked(change, reason):
    fields = {"rule": "p(x,y) -> q(x,y)", "text": "[fan] [team]", "variables": {"x": "fan", "y": "team"}}
    check = family.kinds["rule"].check(WordedRule(**fields | change, relations={"p": "p", "q": "q"}))
    assert check.reason.partition(":")[0] == reason


@pytest.mark.parametrize("statements", [["{s} has it"], ["{s} {o} {o}"], ["{s} has {o}."], ["{s} {o}", "{s} {o}"]])
def test_a_bad_wording_fails(statements):
    assert family.kinds["wording"].check(wording("p", *statements)).status == "failed"
