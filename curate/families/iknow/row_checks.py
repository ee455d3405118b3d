"""Checks of the columns that a row has beyond its item's labels. Each function yields what is wrong."""

from collections.abc import Iterable, Iterator

from curate.core.items import Row
from curate.families.iknow.contents import Labels
from curate.logic.mln import proof_check
from curate.logic.mln.proof import Proof
from curate.logic.mln.reference import Reference


def question_faults(row: Row, reference: Reference, labels: Labels, proof: Proof) -> Iterator[str]:
    yield from _count_faults(row, reference)
    yield from (f"wrong proof: {fault}" for fault in proof_check.answer_faults(reference, proof))


def rectification_faults(row: Row, reference: Reference, labels: Labels, proof: Proof) -> Iterator[str]:
    yield from _count_faults(row, reference)
    if not reference.kb.new_facts:
        yield "no new facts to rectify"
    faults = proof_check.rectification_faults(reference, labels.rectification, proof)
    yield from (f"wrong proof: {fault}" for fault in faults)


def world_faults(row: Row, reference: Reference, labels: Labels, proof: Proof) -> Iterator[str]:
    yield from _count_faults(row, reference)
    yield from (f"wrong proof: {fault}" for fault in proof_check.cheapest_world_faults(reference, proof))
    kb, choices = reference.kb, reference.coupled_choices()
    undecided = {fact[:2] for fact in set(reference.derivable()).difference(kb.facts)}
    if undecided != set(choices) or len({relation for _, relation in choices}) != 1:
        yield "no whole world: the subjects' answers leave other candidates open"
    for world in proof.worlds:
        answers, subjects = {fact[0]: fact[2] for fact in world.accepted}, [subject for subject, _ in choices]
        derived = {"subjects": subjects, "world": [answers.get(name) for name in subjects], "cost": world.cost}
        if len(answers) < len(subjects):
            yield "no whole world: a subject has no answer"
        yield from differences(row, derived.items())


def _count_faults(row: Row, reference: Reference) -> Iterator[str]:
    counted = {
        "rule_count": reference.kb.rules,
        "rival_count": reference.objects(),
        "choices": reference.coupled_choices(),
    }
    return differences(row, ((name, len(things)) for name, things in counted.items()))


def differences(stored: Row, derived: Iterable[tuple[str, object]]) -> Iterator[str]:
    for name, value in derived:
        if stored[name] != value:
            yield f"wrong {name}: it is {stored[name]!r}, but the knowledge base gives {value!r}"
