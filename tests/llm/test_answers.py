from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curate.llm.answers import normal, read_choice, read_list, read_name, read_numbered, read_numbers, read_yes_no
from curate.llm.chat import Reply
from tests.replies import READERS, tally


@pytest.mark.parametrize(
    ("reply", "name"),
    [
        ("<answer>Oslo</answer> no, <ANSWER> **São Paulo.** </ANSWER>", "sao paulo"),
        ("So:\n<answer>the Netherlands", "netherlands"),
        ("Step 1.\n**Final answer:** C++", "c++"),
        ("I, Robot", "i robot"),
        ("Lima</answer>", "lima"),
        ("<answer>It follows from R1. \\boxed{Lima}</answer>", "lima"),
        ("Although R1 would suggest Oslo, the weights may point to Lima.", None),
        ("The lowest-cost choice is **Lima** (cost 3 vs. 5).", "lima"),
        ("R1 gives Oslo.\nR2 is heavier, so Ana was born in Lima.", "lima"),
        ("<answer>Oslo</answer>\nActually, the answer is Lima, since R2 beats R1 or R3.", "lima"),
        ("The answer is St. Louis, since R2 is heavier.", "st louis"),
        ("R1 is light.\n\\[ \\boxed{\\textbf{New\\ York}} \\]", "new york"),
        ("<answer>Lima</answer>\nThat is what goes between <answer> and </answer>.", "lima"),
        ("<answer>Lima</answer>\nWait, R2 is heavier. The answer is Oslo.", "oslo"),
        ("<answer>Lima</answer>\nWait, let me check. Oslo costs 5.", "lima"),
        ("[THINK]<answer>Oslo</answer>[/THINK]Lima", "lima"),
        ("[THINK]<answer>Oslo</answer>", None),
        ("If R1 wins, the answer is Oslo.", None),
        ("Final answer: Lima\nThe second-best answer is Oslo.", "lima"),
        ("A common wrong answer is Oslo.", None),
        ("<answer>Lima (tied with Oslo)</answer>", None),
        ("<answer>Lima or Oslo</answer>", None),
        ("<answer>Lima (or maybe Oslo)</answer>", None),
        ("<answer>Lima</answer> <answer>Oslo</answer>", None),
        ("<answer>Lima\nOslo</answer>", None),
        ("I am not sure.", None),
        ("It may be Lima.\nOr Oslo.", None),
        ("", None),
    ],
)
def test_names(reply, name):
    found = read_name(reply)
    assert (found and normal(found)) == name


@pytest.mark.parametrize(
    ("reply", "name"),
    [
        ("<answer>Trick or Treat</answer>", "Trick or Treat"),
        ("<answer>Mercury (planet)</answer>", "Mercury (planet)"),
        ("Answer: Love is Blind (cost 3)", "Love is Blind"),
        ("R2 is heavier. So New York is the birthplace of Ana.", "New York"),
        ("Ana was not born in York.", None),
        ("<answer>York, New York</answer>", None),
    ],
)
def test_the_prompts_names_tell_a_name_from_a_sentence_or_a_hedge(reply, name):
    assert read_name(reply, lambda: ["Trick or Treat", "Mercury (planet)", "Love is Blind", "York", "New York"]) == name


@pytest.mark.parametrize(
    ("reply", "entries"),
    [
        ("<answer>\n1: 1984\n- 3. Star Trek: Voyager\n</answer>", [(1, "1984"), (3, "Star Trek: Voyager")]),
        ("<answer>1: Lima; N2 -> Oslo</answer>", [(1, "Lima"), (2, "Oslo")]),
        ("<answer>1: Washington, D.C, 2: Bern → Oslo</answer>", [(1, "Washington, D.C"), (2, "Oslo")]),
        ("1: Lima\n2: Oslo", [(1, "Lima"), (2, "Oslo")]),
        ("Fact 1 should be Lima, and fact 2 to Oslo.", [(1, "Lima"), (2, "Oslo")]),
        ("<answer>None.</answer>", []),
        ("<answer></answer>", []),
        ("<answer>1: Lima\n1: Oslo</answer>", None),
        ("<answer>1: Lima or Oslo</answer>", None),
        ("<answer>Lima</answer>", None),
        ("1. First I look.\nThen I give up.", None),
        ("", None),
    ],
)
def test_numbered_names(reply, entries):
    assert read_numbered(reply) == entries


@pytest.mark.parametrize(
    ("reply", "numbers"),
    [
        ("<answer>R3 (weight 10.25), Rule 1 (9999).</answer>", [1, 3]),
        ("R3 has the highest weight, while R1 has 2.", [3]),
        ("<answer>2 or 3</answer>", None),
        ("<answer>R1–R3</answer>", [1, 2, 3]),
        ("Answer: rules 2 to 4", [2, 3, 4]),
    ],
)
def test_rule_numbers(reply, numbers):
    assert read_numbers(reply) == numbers


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("**No.**", False),
        ("Yes, no patient does.", True),
        ("No - she is a tenant.", False),
        ("No patient has it. So the answer is yes.", True),
        ("Yes, at first sight.\nAnswer: no", False),
        ("She is on the ward, so she must be.\n\nYes", True),
        ("No. To answer yes, we would need a rule.", False),
        ("Answer: No\n\nA naive answer would be yes.", False),
        ("No.\n\nThe opposite answer would be yes.", False),
        ("Yes.\n- a tenant: no\n- a guest: no", True),
        ("The statement is false. She pays no rent.", False),
        ('From the rules, I would answer "no". She has no key.', False),
        ('Thus, the answer to the question "Is she a guest?" is yes.', True),
        ("No, wait. She is a guest, so yes.", True),
        ("Yes. Wait, she is a tenant.", None),
        ("Yes.\nShe is a tenant.\nNo.", None),
        ("Answer: yes or no", None),
        ("Let me weigh yes, no, yes, no", None),
        ("No patient has it.", None),
        ("Nobody knows, and yesterday is not stated.", None),
        ("It could be yes or no.", None),
        ('Answer "yes" or "no".', None),
        ("", None),
    ],
)
def test_yes_or_no(text, answer):
    assert read_yes_no(text) is answer


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("(C) Unknown", 2),
        ("A tenant pays. The answer is B.", 1),
        ("false.", 1),
        ("It follows, so option A is correct.", 0),
        ("Answer: B\n\nOption A: no rule gives it.\nOption C: it is settled.", 1),
        ("A) True\nB) False\nC) Unknown", None),
        ("A, B, C", None),
        ("The answer is A or B.", None),
        ("A tenant pays.", None),
        ("D", None),
    ],
)
def test_choices(text, answer):
    assert read_choice(text, ["True", "False", "Unknown"]) == answer


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Mali | Chad\n\nNotes:\n- Niger is left out.\n- As of today.", ["Mali", "Chad"]),
        ("Mali\n| Chad\n| idk", ["Mali", "Chad"]),
        ("Dune (1984) | Dune (2021)", ["Dune (1984)", "Dune (2021)"]),
        ("- Mali (since 1960)\n- Chad – in the Sahel", ["Mali", "Chad"]),
        ("That person is obscure.\n\nidk", []),
        ("This is a hard question, and it may have many readings.", None),
    ],
)
def test_lists(text, names):
    assert read_list(text) == names


def test_a_reply_that_was_cut_off_counts_only_with_a_finished_answer():
    for text, name in [("Lima", None), ("<answer>Lima", None), ("<answer>Lima</answer> or <answer>Os", "Lima")]:
        assert read_name(Reply(text, "truncated")) == name
    assert read_yes_no(Reply("Yes, because the rule", "truncated")) is True
    assert read_yes_no(Reply("She is a tenant. No", "truncated")) is None
    assert read_yes_no(Reply("No.", "refused")) is None


def test_an_endless_run_of_accents_is_no_name():
    assert normal("Lima" + "\u0301\u0316" * 10) == "lima"
    assert normal("Lima" + "\u0301\u0316" * 1000) != "lima"


def test_awkward_replies_are_read_as_they_mean(real_data):
    counts, _ = tally(real_data.parent / "cases" / "replies.jsonl")
    assert counts["as meant"] >= 0.95 * counts.total() and counts["something else"] <= 0.01 * counts.total()


def test_replies_in_the_manners_of_several_model_families_are_read_as_they_mean():
    counts, _ = tally(Path(__file__).with_name("model-written-replies.jsonl"))
    assert counts["as meant"] >= 198 and not counts["something else"]


PIECES = [*"\n |*:,;.()[]{}\"'-1٣é", "<answer>", "</answer>", "Answer:", "\\boxed{", "Wait, ", "yes", "B", "9" * 5000]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join), st.sampled_from(["ok", "truncated"]))
def test_any_reply_is_read_or_unparsable(text, status):
    for read in READERS.values():
        assert isinstance(read(Reply(text, status)), str | bool | list | None)


@given(st.text(), st.lists(st.text(min_size=1), min_size=2, max_size=4))
def test_any_options_can_be_chosen_among(text, options):
    assert read_choice(text, options) in (*range(len(options)), None)
