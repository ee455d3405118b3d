from random import Random
from statistics import mean

import pytest

from curate.core.tasks import Sample
from curate.families.logicbench.audit import CROSS_AUDIT, restating
from curate.families.logicbench.baselines import CROSS_BASELINES
from curate.families.logicbench.conflicts import conflicts_of
from curate.families.logicbench.scoring import contradictions
from curate.release.audit_learning import learned_outputs
from tests.families.logicbench.examples import CHAIN, generated, scenario


def sample_of(example):
    texts = {part: [each.text for each in getattr(example, part)] for part in ("definitions", "context", "queries")}
    formulas = {"given": [each.formula for each in example.statements], "queries": [q.formula for q in example.queries]}
    answers = [query.answer for query in example.queries]
    return Sample("", texts | {"formulas": formulas}, {"answer": answers}, str(hash(example)))


def learned_accuracy(examples):
    samples = list(map(sample_of, examples))
    outputs = learned_outputs(CROSS_AUDIT.learners["overlap"], samples)
    pairs = zip(samples, outputs, strict=True)
    return mean(
        a == b for sample, output in pairs for a, b in zip(sample.target["answer"], output["answer"], strict=True)
    )


def test_the_written_shortcuts_go_by_words_and_negations():
    input = {
        "definitions": [],
        "context": ["Ann does not swim.", "Bob sings."],
        "queries": ["Does Ann swim?", "Is it true that Ann doesn't swim?", "Is it true that Bob does not sing?"],
    }
    assert CROSS_BASELINES["nearest-sentence"](input, Random(0))["answer"] == [False, True, False]
    assert CROSS_BASELINES["no-negation"](input, Random(0))["answer"] == [True, False, False]


def test_a_fixed_world_is_always_consistent_and_not_always_right():
    example = scenario(3, "Odd(a); Big(a)", "Odd(a)?; Even(a)!; Big(a) ∧ Odd(a)?; Big(a)?", "∀x ¬(Odd(x) ∧ Even(x))")
    worlds = {tuple(CROSS_BASELINES["fixed-world"](sample_of(example).input, Random(n))["answer"]) for n in range(60)}
    assert len(worlds) == 6
    assert not any(contradictions(answers, conflicts_of(example)) for answers in worlds)


def test_a_query_restates_the_context_if_one_statement_settles_it():
    sample = sample_of(CHAIN)
    assert restating(sample.input, sample.target["answer"]) == [True, True, False, True, False]


def test_few_generated_queries_restate_and_guesses_contradict_themselves_at_every_level():
    examples, random = generated(60), Random(0)
    samples = map(sample_of, examples)
    assert mean(each for sample in samples for each in restating(sample.input, sample.target["answer"])) <= 0.1
    for level in (1, 2, 3):
        guessed = [(len(each.queries), conflicts_of(each)) for each in examples if each.level == level] * 30
        consistent = (not contradictions(random.choices((True, False), k=size), found) for size, found in guessed)
        assert mean(consistent) <= 0.4


@pytest.mark.slow
def test_the_overlap_learner_finds_restated_queries_and_little_else():
    def restated(example):
        facts = [each for each in example.context if not set("∀∃∨") & set(each.formula) and "(" in each.formula]
        random = Random(example.context[0].text)
        queries = []
        for fact in facts:
            denied, asked_as_denial = " not " in fact.text, random.random() < 0.5
            text = ("not " if asked_as_denial else "") + fact.text.replace(" not ", " ")
            queries.append(example.queries[0].model_copy(update={"text": text, "answer": denied == asked_as_denial}))
        return example.model_copy(update={"queries": tuple(queries)})

    examples = generated(150)
    assert learned_accuracy(map(restated, examples)) > 0.9
    assert learned_accuracy(examples) <= 0.62
