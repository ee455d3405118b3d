"""Explaining a knowledge base that has no English, such as a user's own."""

from curate.families.iknow.explanation import Explainer
from curate.logic.mln import prover
from curate.logic.mln.model import KnowledgeBase
from curate.logic.mln.solver import Solution, known_closure


def explain_solution(kb: KnowledgeBase, solution: Solution) -> str:
    """The answer, and the rectification if there is just one and each edit can only mean one new fact."""
    explainer, parts = Explainer(kb, lambda fact: f"{fact[1]}({fact[0]}, {fact[2]})"), []
    if kb.query:
        parts.append(explainer.answer(prover.prove_answer(kb, known_closure(kb))))
    apart = len({fact[:2] for fact in kb.new_facts}) == len(kb.new_facts)
    if kb.new_facts and apart and len(solution.rectifications) == 1:
        (edits,) = solution.rectifications
        parts.append(explainer.rectification(prover.prove_rectification(kb, edits), edits))
    return "\n\n".join(parts)
