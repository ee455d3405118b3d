"""Baselines that need no model."""

from random import Random

from curate.core.items import Row
from curate.core.tasks import Baseline
from curate.errors import CurateError
from curate.families.ascb.contents import QUESTIONS
from curate.families.ascb.scoring import RELATIONS, name_of
from curate.families.ascb.verifier import run_queries


def idk(input: Row, random: Random) -> Row:
    """Always abstains, which the published protocol rewards."""
    answers = {question: ["idk"] for question in (*QUESTIONS, "q1_again")}
    return {"answers": answers, "relations": dict.fromkeys(RELATIONS, "Unknown")}


def graph(input: Row, random: Random) -> Row:
    """Runs the item's queries on its facts, and abstains on an item that has none."""
    if not input["queries"]:
        return idk(input, random)
    try:
        found = dict(zip(QUESTIONS, run_queries(input["queries"], input["facts"]), strict=True))
    except ValueError as error:
        raise CurateError(f"The queries of {input['q1']!r} cannot be run: {error}. Verify the release.") from error
    labels = {entity["iri"]: entity["label"] for entity in input["entities"]}
    answers = {question: sorted(labels.get(iri, iri) for iri in iris) for question, iris in found.items()}
    relations = {key: name_of([found[name] for name in each.questions]) for key, each in RELATIONS.items()}
    return {"answers": answers | {"q1_again": answers["q1"]}, "relations": relations}


BASELINES: dict[str, Baseline] = {"idk": idk, "graph": graph}
