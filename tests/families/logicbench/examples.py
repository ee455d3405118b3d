"""Scenarios in shorthand: formulas parted by semicolons, each query followed by `?` for a gold yes or `!` for a no."""

from functools import cache
from itertools import cycle, product

from curate.families.logicbench.contents import Scenario
from curate.families.logicbench.generator import GeneratorOptions, generate
from curate.families.logicbench.vocabulary import read_vocabulary


@cache
def generated(count):
    """Each sixty have every shipped theme at every level."""
    domains = read_vocabulary(GeneratorOptions().vocabulary)
    cases = cycle(product([(name, theme) for name, themes in domains.items() for theme in themes], (1, 2, 3)))
    return [
        generate(domain, theme, level, 5 + (seed + seed // 6) % 6, seed)
        for seed, ((domain, theme), level) in zip(range(count), cases, strict=False)
    ]


def scenario(level, context, queries, definitions=""):
    def statements(text):
        return [{"text": f"So {part.strip()}.", "formula": part.strip()} for part in text.split(";") if part]

    asked = [part.strip() for part in queries.split(";")]
    return Scenario(
        domain="commonsense",
        level=level,
        context=statements(context),
        definitions=statements(definitions),
        queries=[{"text": f"Is {part[:-1]}?", "formula": part[:-1], "answer": part[-1] == "?"} for part in asked],
    )


CONTEXT = "∀x (A(x) → B(x)); ∀x (B(x) → C(x)); A(c)"
QUERIES = "∀x (A(x) → B(x))?; A(c)?; ¬B(c)!; ∃x (B(x) ∧ ¬C(x))!; C(c)?"
CHAIN = scenario(2, CONTEXT, QUERIES)
