"""A generated scenario's twin: the same logic in the same theme, with other names, properties, order and wording."""

from collections.abc import Sequence
from random import Random

from curate.families.logicbench.contents import Scenario, formulas_of
from curate.families.logicbench.vocabulary import (
    SHIPPED,
    SHIPPED_FOR_LADDER,
    Theme,
    predicate_name,
    read_vocabulary,
    term_name,
)
from curate.families.logicbench.wording import Unwordable, Wording
from curate.files.canonical import derive_seed
from curate.files.shipped import shipped
from curate.logic.fol import formulas as f


def twins_of(scenarios: Sequence[Scenario], seed: int) -> list[Scenario] | None:
    """None unless all are in the words of the shipped vocabularies."""
    files = [shipped(*name.removeprefix("curate:").split("/")) for name in (SHIPPED, SHIPPED_FOR_LADDER)]
    themes = {theme.setting: theme for each in read_vocabulary(files).values() for theme in each}
    if not all(scenario.setting in themes for scenario in scenarios):
        return None
    try:
        return [
            _twin(each, themes[each.setting], Random(derive_seed(seed, each.model_dump_json()))) for each in scenarios
        ]
    except Unwordable:
        return None


def _twin(scenario: Scenario, theme: Theme, random: Random) -> Scenario:
    symbols = _rotated(list(map(predicate_name, theme.all_properties)), random)
    for names in (theme.names, *(relation.names for relation in theme.relations)):
        symbols |= _rotated(list(map(term_name, names)), random)
    for pair, other in zip(theme.exclusions, random.sample(theme.exclusions, len(theme.exclusions)), strict=True):
        symbols |= zip(map(predicate_name, pair), map(predicate_name, random.sample(other, 2)), strict=True)

    def renamed(node: f.Node) -> f.Node:
        if isinstance(node, f.Constant):
            return f.Constant(symbols.get(node.name, node.name))
        if isinstance(node, f.Predicate):
            node = f.Predicate(symbols.get(node.name, node.name), node.arguments)
        return f.map_children(node, renamed)

    definitions, context, queries = (
        f.map_children(f.And(formulas_of(part)), renamed).parts for part in scenario.parts().values()
    )
    wording = Wording(theme, random)
    return scenario.model_copy(
        update={
            "definitions": wording.statements(definitions),
            "context": wording.statements(context),
            "queries": wording.queries(zip(queries, (query.answer for query in scenario.queries), strict=True)),
        }
    )


def _rotated(symbols: list[str], random: Random) -> dict[str, str]:
    """Each to the next in a random order, so that none stays itself."""
    random.shuffle(symbols)
    return dict(zip(symbols, [*symbols[1:], symbols[0]], strict=True))
