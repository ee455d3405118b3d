"""ASCB: quadruples of questions for lists, whose answers must stand in known set relations."""

from curate.core.family import Family
from curate.families.ascb.agents import FromQuestions, FromScratch, Polish
from curate.families.ascb.configs import Quadruples
from curate.families.ascb.generator import FromGraph
from curate.families.ascb.importers import FromKgqa, FromTables
from curate.families.ascb.kinds import QuadrupleKind, QuestionKind
from curate.families.ascb.tasks import Base, Classification, ClassificationThenEnumeration, Oracle

__all__ = ["family"]

family = Family(
    kinds={"quadruple": QuadrupleKind(), "question": QuestionKind()},
    proposers={
        "graph": FromGraph(),
        "agents": FromQuestions(),
        "scratch": FromScratch(),
        "polish": Polish(),
        "kgqa": FromKgqa(),
        "table": FromTables(),
    },
    configs={"ascb": Quadruples()},
    tasks={
        "ascb": Base(),
        "ascb-classify": Classification(),
        "ascb-cte": ClassificationThenEnumeration(),
        "ascb-oracle": Oracle(),
    },
    description=(
        "**ASCB** tests whether a model's answers to related questions fit together. Each row has four questions for "
        "lists: Q2 has the answers of Q1, and Q3 and Q4 divide them in two. A row from a graph carries four SPARQL "
        "queries and the facts that they run on, which give its answers and prove the division. Any other row is only "
        "well formed: people must judge it."
    ),
    limits=(
        "A proof covers the queries and the facts. It does not show that the English says the same, or that the graph "
        "is right.",
        "Answers that are not marked `complete` are only those that the graph knows, so a true answer may be missing.",
        "Consistency is not correctness: read it beside the abstention rate and recall.",
    ),
    citations=(
        "@misc{ascb,\n  title = {Answer Set Consistency of {LLMs} for Question Answering},\n"
        "  author = {Anonymous},\n  note = {Paper under double-blind review}\n}",
    ),
    renderer=2,
)
