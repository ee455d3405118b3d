"""The gallery's blocks: one verified row of each family and rung, from the sample graph."""

import tempfile

from curate import api
from curate.analysis.markdown import fenced
from curate.core import registry
from curate.files.shipped import shipped
from curate.release.examples import as_text, readable

GRAPH = shipped("releases", "sources", "sample-graph.ttl")
MOST_LINES, LONGEST_LINE = 6, 240
SMALL_CONFLICT = {"facts_per_relation": [2], "conflict": ["conflict"], "weighting": ["random"], "names": ["invented"]}
SHOWN = [
    ("iKnow", "iknow", "iknow-qa", {"": SMALL_CONFLICT}),
    ("iKnow-hard", "iknow-hard", "iknow-qa", {f"Rung {rung}": rung for rung in range(1, 7)}),
    ("ASCB", "ascb", "ascb", {"": None}),
    ("LogicBench-Cross", "logicbench", "logicbench-cross", {f"Level {n}": {"levels": [n]} for n in (1, 2, 3)}),
    ("LogicBench-hard", "logicbench-hard", "logicbench-cross", {f"Rung {rung}": rung for rung in range(1, 7)}),
    ("Set membership", "membership", "membership", {"": None}),
]


def cut(name, value):
    """A column's first lines."""
    lines = as_text({name: value}).split("\n")
    kept = [line if len(line) <= LONGEST_LINE else line[:LONGEST_LINE] + " …" for line in lines]
    if len(lines) > MOST_LINES + 3:
        kept[MOST_LINES + 1 :] = [f"    … and {len(lines) - MOST_LINES - 1:,} more lines"]
    return "\n".join(kept)


def gallery():
    for title, recipe, config_name, difficulties in SHOWN:
        family = recipe.removesuffix("-hard")
        config = registry.family(family).configs[config_name]
        yield from (f"## {title}", f"From `curate build {recipe}`.")
        with tempfile.TemporaryDirectory() as workspace:
            stream = api.stream(recipe, graph=GRAPH if family in ("iknow", "ascb") else (), workspace=workspace)
            for heading, difficulty in difficulties.items():
                columns = (cut(*column) for column in readable(config, stream.row(0, difficulty)).items())
                yield from (heading and f"### {heading}", fenced("\n".join(filter(None, columns))))
