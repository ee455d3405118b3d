import pytest

from curate import api
from curate.files.shipped import shipped

GRAPH = str(shipped("releases", "sources", "sample-graph.ttl"))


@pytest.fixture(scope="session")
def everything(tmp_path_factory):
    """A little of every family, with a train split."""
    folder = tmp_path_factory.mktemp("training")
    (folder / "problems.csv").write_text(
        "premises,conclusion,label\n" + "".join(f"Box {n} is red.,Box {n} is red.,True\n" for n in range(6))
    )
    recipe = {
        "name": "everything",
        "license": "other",
        "dev_share": 0,
        "train_share": 0.5,
        "graph": {"sources": [GRAPH]},
        "steps": [
            {"propose": "iknow.rules"},
            {"propose": "iknow.wordings"},
            {"propose": "iknow.knowledge-bases", "count": 12, "options": {"facts_per_relation": [4]}},
            {"propose": "ascb.graph", "count": 14},
            {"propose": "logicbench.generator", "count": 6},
            {"propose": "logicbench.folio", "options": {"files": [str(folder / "problems.csv")]}},
            {"propose": "membership.file", "options": {"files": ["curate:releases/sources/membership-sets.tsv"]}},
        ],
        "configs": [
            *("iknow-qa", "iknow-rectification", "ascb", "logicbench-cross", "logicbench-single"),
            *({"name": "membership", "count": 90}, "membership-sets"),
        ],
    }
    return api.build(recipe, out=folder / "release", workspace=folder / "work").folder
