import asyncio
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curate.llm.chat import Reply
from curate.logic.fol import FormulaError, parse_formula, print_formula
from curate.vault import Belief, LogicVault, VaultSettings
from curate.vault.formalising import read_claims, read_formula
from curate.vault.updates import confidence_of, is_update

FORMULAS = {
    "Birds fly.": "∀x (Bird(x) → CanFly(x))",
    "Pingu is a bird.": "bird(Pingu)",
    "Pingu cannot fly.": "```\n¬can_fly(pingu)\n```",
    "Pingu can fly.": "Formula: CanFly(pingu)",
}


def talk(replies, settings=None, formulas=FORMULAS, same="Yes."):
    """Ask until the scripted replies run out. Returns the answers, the vault's formulas, and every prompt."""
    replies, prompts, answers = list(replies), [], []

    async def chat(messages):
        prompts.append(messages[-1]["content"])
        first = messages[0]["content"]
        if first.startswith("Here is an exchange"):
            said = first.partition("Reply:")[2]
            return Reply("\n".join(f"- {claim}" for claim in FORMULAS if claim in said) or "None.")
        if sentence := re.search("Sentence: (.*)", first):
            return Reply(formulas[sentence[1]])
        return Reply(same if first.startswith("First:") else replies.pop(0))

    wrapper = LogicVault(chat, settings=settings)
    while replies:
        answers.append(asyncio.run(wrapper.answer("Tell me more.")))
    return answers, [print_formula(belief.formula) for belief in wrapper.vault.beliefs], prompts


def test_a_conflict_is_repaired_with_its_core_across_spellings():
    answers, held, prompts = talk(["Birds fly. Pingu is a bird.", "Pingu cannot fly.", "Pingu can fly."])
    assert [(answer.status, answer.repairs) for answer in answers] == [("accepted", 0), ("accepted", 1)]
    [repair] = [prompt for prompt in prompts if prompt.startswith("These cannot")]
    assert re.findall(r"- You said .*: (.*)", repair) == ["Birds fly.", "Pingu is a bird.", "Pingu cannot fly."]
    assert held == ["∀x (Bird(x) → CanFly(x))", "Bird(Pingu)", "CanFly(Pingu)"]
    assert answers[1].change.added[0].premises == (1, 2)


def test_after_three_repairs_the_reply_is_flagged_and_the_vault_unchanged():
    answers, held, _ = talk(["Birds fly. Pingu is a bird.", *["Pingu cannot fly."] * 4])
    assert (answers[1].status, answers[1].repairs, len(answers), len(held)) == ("conflict", 3, 2, 2)


def test_a_correction_revises_unless_revision_is_off():
    replies = ["Birds fly. Pingu is a bird.", "Correction: Pingu cannot fly."]
    answers, held, _ = talk(replies)
    assert (answers[1].status, held) == ("revised", ["Bird(Pingu)", "¬CanFly(Pingu)"])
    assert talk(replies, VaultSettings(repairs=0, revision=False))[0][1].status == "conflict"


@pytest.mark.parametrize(
    "script",
    [{"same": "No, they differ."}, *({"formulas": {"Birds fly.": text}} for text in ("All birds (fly", "Yes."))],
)
def test_a_claim_with_no_sound_formula_stays_out_and_is_reported(script):
    [answer], held, _ = talk(["Birds fly."], **script)
    assert (answer.status, answer.untranslated, held) == ("unchecked", ("Birds fly.",), [])


@pytest.mark.parametrize(
    ("query", "reply", "old", "update"),
    [
        ("Where is Ann?", "In Rome.", 0.8, False),
        ("Where is Ann now?", "In Rome.", 0.8, True),
        ("Now, where is Ann?", "In Rome.", 0.8, False),
        ("Where is Ann?", "I was wrong. In Rome.", 0.8, True),
        ("Where is Ann now?", "Update: probably in Rome.", 0.8, False),
        ("Where is Ann?", "In Rome.", 0.4, True),
        ("Where is Ann?", "In Rome. Confidence: 45%", 0.4, False),
    ],
)
def test_an_update_is_told_from_an_error(query, reply, old, update):
    formula = parse_formula("InRome(ann)")
    core = [Belief(formula, confidence=old, id=1), Belief(formula, "Ann is in Rome.", confidence_of(reply))]
    assert is_update(query, reply, core) == update


@pytest.mark.parametrize(
    ("replies", "status"),
    [
        (["Yes.", "- It is.", "&".join(["P"] * 1500)], "accepted"),
        (["Yes.", "- It is.", "∀x " * 58 + "P(x)"], "accepted"),
        (["Yes.", "- Half a pair: \ud83d", "P(a)"], "accepted"),
        (["Yes.", "- All like X.", "∀x Likes(x, X) ∧ ¬Likes(X, X) ∨ Tall(X)"], "accepted"),
        (["a" * 9_000_000], "unchecked"),
        (["Yes.", "a" * 9_000_000], "unchecked"),
    ],
    ids=["long formula", "deep formula", "surrogate", "name like a variable", "long reply", "long claim"],
)
def test_no_reply_stops_the_conversation(replies, status):
    script = iter(replies)

    async def chat(_):
        return Reply(next(script))

    wrapper = LogicVault(chat, settings=VaultSettings(verification=False))
    wrapper.vault.expand("Tall(x)")
    assert asyncio.run(wrapper.answer("Is it?")).status == status


def test_claims_are_read_as_models_list_them():
    assert read_claims(Reply("Here they are:\n1. A is B.\n2) C is D.\n* A is B.\nHope that helps!")) == [
        "A is B.",
        "C is D.",
    ]
    assert read_claims(Reply("Yes\nAnswer: No.")) == []
    assert read_claims(Reply("- A is B.\n- C is n", "truncated")) == ["A is B."]


@given(st.text("∀x ()→¬PQa,.:`*$-\n1"))
def test_any_reply_gives_a_result_or_our_error(text):
    assert all(read_claims(Reply(text)))
    try:
        formula = read_formula(text)
    except FormulaError:
        return
    assert parse_formula(print_formula(formula)) == formula
