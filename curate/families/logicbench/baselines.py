"""Baselines that need no model. Only `solver` and `fixed-world` read the formulas, and none sees an answer."""

from random import Random

from curate.core.items import Row
from curate.core.tasks import Baseline
from curate.families.logicbench.overlap import Sentence, nearest_first, read
from curate.families.logicbench.puzzle_search import solution_of
from curate.families.logicbench.puzzles import puzzle_of
from curate.families.logicbench.small_models import solver_for
from curate.logic.fol import Formula, negate, parse_formula


def _always(answer: bool) -> Baseline:
    return lambda input, random: {"answer": [answer] * len(input["queries"])}


def _coin(input: Row, random: Random) -> Row:
    return {"answer": [random.random() < 0.5 for _ in input["queries"]]}


def _no_negation(input: Row, random: Random) -> Row:
    return {"answer": [not read(query).negations for query in input["queries"]]}


def _nearest_sentence(input: Row, random: Random) -> Row:
    def agrees(query: Sentence) -> bool:
        return (query.negations + sum(each.negations for each in nearest_first(query, input)[:1])) % 2 == 0

    return {"answer": [agrees(read(query)) for query in input["queries"]]}


def _fixed_world(input: Row, random: Random) -> Row:
    """Each answer is a coin's, unless that would contradict the definitions or the earlier answers."""
    given, queries = formulas_in(input)
    solver = solver_for(
        [way for query in queries for way in (negate(query), query)], given[: len(input["definitions"])]
    )
    chosen: list[int] = []
    for place in range(len(queries)):
        first, second = random.sample((2 * place, 2 * place + 1), 2)
        chosen.append(first if solver.satisfiable([*chosen, first]) else second)
    return {"answer": [index % 2 == 1 for index in chosen]}


def _solver(input: Row, random: Random) -> Row:
    """The context settles each query, so a query is true if it can be."""
    given, queries = formulas_in(input)
    if puzzle := puzzle_of(given):
        given = list(map(puzzle.fact, solution_of(puzzle)))
    solver = solver_for(queries, given)
    return {"answer": [solver.satisfiable([place]) for place in range(len(queries))]}


def formulas_in(input: Row) -> tuple[list[Formula], list[Formula]]:
    """Those of the definitions with the context, and those of the queries."""
    given, queries = (list(map(parse_formula, input["formulas"][part])) for part in ("given", "queries"))
    return given, queries


CROSS_BASELINES = {
    "always-yes": _always(True),
    "always-no": _always(False),
    "random": _coin,
    "solver": _solver,
    "fixed-world": _fixed_world,
    "no-negation": _no_negation,
    "nearest-sentence": _nearest_sentence,
}
SINGLE_BASELINES: dict[str, Baseline] = {
    "first": lambda input, random: {"answer": 0},
    "random": lambda input, random: {"answer": random.randrange(len(input["options"]))},
}
