"""English that is written, checked and read."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curate.families.iknow import english, family, replies, verifier
from curate.families.iknow.contents import Case, Labels, Phrasing, RelationWording, RulePhrasing, Variant, WordedRule
from curate.llm.chat import Reply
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


@pytest.mark.parametrize(
    ("reply", "name"),
    [
        ("<answer>Oslo</answer> no, <ANSWER> **São Paulo.** </ANSWER>", "sao paulo"),
        ("So:\n<answer>the Netherlands", "netherlands"),
        ("Step 1.\n**Final answer:** C++", "c++"),
        ("Lima", "lima"),
        ("I am not sure.", None),
        ("I, Robot", "i robot"),
        ("It may be Lima.\nOr Oslo.", None),
        ("", None),
    ],
)
def test_reading_an_answer(reply, name):
    found = replies.final_answer(reply)
    assert (found and replies.normal(found)) == name


@pytest.mark.parametrize(
    ("reply", "edits"),
    [
        ("<answer>\n1: 1984\n- 3. Star Trek: Voyager\n</answer>", [(1, "1984"), (3, "Star Trek: Voyager")]),
        ("<answer>1: Lima; N2 -> Oslo</answer>", [(1, "Lima"), (2, "Oslo")]),
        ("1: Lima\n2: Oslo", [(1, "Lima"), (2, "Oslo")]),
        ("<answer>None.</answer>", []),
        ("<answer>Lima</answer>", None),
        ("1. First I look.\nThen I give up.", None),
        ("", None),
    ],
)
def test_reading_edits(reply, edits):
    assert replies.edits(reply) == edits


def test_a_reply_that_was_cut_off_needs_a_closed_tag():
    for text, answer in [("Lima", None), ("<answer>Lima", None), ("<answer>Lima</answer> or <answer>Os", "Lima")]:
        assert replies.final_answer(replies.finished_part(Reply(text, "truncated"))) == answer


def test_an_endless_run_of_accents_is_no_name():
    assert replies.normal("Lima" + "\u0301\u0316" * 10) == "lima"
    assert replies.normal("Lima" + "\u0301\u0316" * 1000) != "lima"


def test_reading_rule_numbers():
    assert replies.numbers("<answer>R3 (weight 10.25), Rule 1 (9999).</answer>") == [1, 3]


@given(
    st.lists(st.sampled_from(["<answer>", "</answer>", "Answer:", "\n", " ", "1", "9" * 5000, ":", "٣", "é", "*"])).map(
        "".join
    )
)
def test_any_reply_is_read_or_unparsable(reply):
    assert isinstance(replies.normal(replies.final_answer(reply) or ""), str)
    assert all(isinstance(number, int) for number, _ in replies.edits(reply) or ())
    assert all(number < 1000 for number in replies.numbers(reply) or ())
