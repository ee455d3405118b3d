import pickle
from itertools import islice

import numpy as np
import pytest

from curate import api
from curate.files.shipped import shipped

GRAPH = shipped("releases", "sources", "sample-graph.ttl")
SUMS = {"name": "sums", "steps": [{"propose": "toy.generate", "options": {"wrong": 0.5}}]}


def test_a_row_depends_on_seed_and_index_alone_and_is_verified(toy, tmp_path):
    stream = api.stream(SUMS, seed=1)
    rows = list(islice(stream, 30))
    assert all(sum(row["terms"]) == row["answer"] for row in rows)
    assert len({row["id"] for row in rows}) == 30
    assert pickle.loads(pickle.dumps(stream))[17] == api.stream(SUMS, seed=1)[17] == rows[17]
    assert api.stream(SUMS, seed=2)[17] != rows[17]
    assert stream[np.int64(17)] == rows[17]
    assert stream[10**12]["check"] == "proved"
    assert max(stream.row(index, {"largest": 3})["answer"] for index in range(10)) < 8
    assert not (tmp_path / "work").exists()


@pytest.mark.parametrize(
    ("use", "cause"),
    [
        (lambda: api.stream(SUMS).row(0, 3), "is no ladder"),
        (lambda: api.stream(SUMS).row(0, {"largset": 3}), "largset"),
        (lambda: api.stream(SUMS)[-1], "has no end"),
        (lambda: api.stream(SUMS, options={"wrong": 1})[0], "gave no row"),
        (lambda: api.stream({"name": "a", "steps": [{"propose": "toy.agent"}]})[0], "needs no model"),
    ],
)
def test_a_slip_is_named(toy, use, cause):
    with pytest.raises(api.CurateError, match=cause):
        use()


@pytest.mark.parametrize(
    ("recipe", "task"), [("iknow", "iknow-qa"), ("logicbench", "logicbench-cross"), ("membership", "membership")]
)
def test_each_familys_rows_can_be_trained_on(recipe, task):
    graph = GRAPH if recipe == "iknow" else ()
    rl, sft = (list(islice(api.stream(recipe, task, format, graph=graph), 4)) for format in ("rl", "sft"))
    assert len({row["id"] for row in rl}) == 4
    assert api.reward([row["completion"] for row in sft], [row["scoring"] for row in rl]) == [1] * 4


def test_a_curriculum_climbs_a_ladder():
    stream = api.stream("logicbench-hard")
    assert [stream.row(0, rung)["rung"] for rung in (1, 2, 3)] == [1, 2, 3]


@pytest.mark.parametrize(
    ("recipe", "config"), [("iknow", "iknow-qa"), ("ascb", "ascb"), ("logicbench", "logicbench-cross")]
)
def test_with_a_train_share_it_shares_nothing_with_the_test_split(everything, recipe, config):
    release = api.open_release(everything)
    keys = release.config(config).train_keys
    in_test = {key for row in release.rows(config, "test") for key in keys(row)}
    stream = api.stream(recipe, train_share=0.5, graph=GRAPH)
    assert in_test
    assert not in_test & {key for row in islice(stream, 10) for key in keys(row)}
