"""How many distinct scenarios the generator gives, what their wording gives away, and what verifying them costs.

python benchmarks/scenarios.py [COUNT]
"""

import re
import sys
from collections import Counter, defaultdict
from itertools import product
from random import Random

from measure import cpu_seconds

from curate.core.items import Item
from curate.families.logicbench.configs import Cross
from curate.families.logicbench.conflicts import conflicts_of, minimal_conflicts
from curate.families.logicbench.generator import GeneratorOptions, generate
from curate.families.logicbench.kinds import ScenarioKind
from curate.families.logicbench.ladder import LadderOptions, climb
from curate.families.logicbench.rungs import RUNGS
from curate.families.logicbench.vocabulary import read_vocabulary
from curate.logic.fol import Theory, negate, parse_formula

VERIFIED = 60


def shape(formula):
    """The formula without its names and numbers."""
    return re.sub(r"\w+\([\w, ]*\)( [<>≤≥=] \d+)?", "P", formula)


def every_pattern_by_z3(scenario):
    queries, definitions = (
        [parse_formula(each.formula) for each in part] for part in (scenario.queries, scenario.definitions)
    )
    theory = Theory([way for query in queries for way in (negate(query), query)], definitions, distinct_names=True)
    for pattern in product(*((2 * place, 2 * place + 1) for place in range(len(queries)))):
        theory.satisfiable(pattern)


def report_costs(name, generating, scenarios):
    rows, checks = [], []
    writing = cpu_seconds(lambda: rows.extend(Cross().rows([Item("", each) for each in scenarios], None, 0)))
    verifying = cpu_seconds(lambda: checks.extend(Cross().verify(row.values, None) for row in rows))
    proved, each = sum(check.status == "proved" for check in checks), 1000 / len(scenarios)
    print(
        f"{name}: {proved} of {len(scenarios)} proved. CPU per scenario: {generating * 1000:.0f} ms to generate, "
        f"{writing * each:.0f} ms to find its conflicts and proofs, {verifying * each:.0f} ms to verify"
    )


def report_rung(rung):
    domains, sample = read_vocabulary(LadderOptions().vocabulary), []
    climbing = (climb(domain, themes[0], rung, seed) for seed, (domain, themes) in enumerate(domains.items()))
    report_costs(f"rung {rung}", cpu_seconds(lambda: sample.extend(climbing)) / len(domains), sample)


def main(count):
    domains, random = list(read_vocabulary(GeneratorOptions().vocabulary).items()), Random(0)
    keys, shapes, by_shape, sample = set(), set(), defaultdict(Counter), []

    def generate_all():
        for seed in range(count):
            domain, themes = domains[seed % len(domains)]
            if scenario := generate(domain, random.choice(themes), seed % 3 + 1, random.randint(5, 10), seed):
                keys.add(ScenarioKind().duplicate_key(scenario))
                shapes.add(tuple(sorted(shape(query.formula) for query in scenario.queries)))
                for query in scenario.queries:
                    by_shape[shape(query.formula)][query.answer] += 1
                if seed < VERIFIED:
                    sample.append(scenario)

    generating = cpu_seconds(generate_all) / count
    total = sum(by_shape.values(), Counter())
    guessed = sum(max(answers.values()) for answers in by_shape.values())
    print(f"{len(keys):,} distinct scenarios from {count:,} seeds, with {len(shapes):,} sets of query shapes")
    print(
        f"gold yes: {total[True] / total.total():.1%}; best guess from a query's shape: {guessed / total.total():.1%}"
    )

    commonest = sorted((answers.total() for answers in by_shape.values()), reverse=True)
    print(f"{len(by_shape)} shapes of query, of which the six commonest cover {sum(commonest[:6]) / total.total():.0%}")
    report_costs("levels 1 to 3", generating, sample)
    minimal_conflicts.cache_clear()
    ours = cpu_seconds(lambda: list(map(conflicts_of, sample)))
    plain = cpu_seconds(lambda: list(map(every_pattern_by_z3, sample)))
    print(f"listing every conflict: {plain / ours:.1f} times as fast as asking Z3 about each pattern of answers")
    for rung in RUNGS:
        report_rung(rung)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 5_000)
