from itertools import islice

import pytest
from torch.utils.data import DataLoader

from curate import api


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_a_data_loaders_workers_give_the_streams_rows_and_none_twice(start):
    stream = api.stream("logicbench", "logicbench-cross")
    loading = {"batch_size": None, "num_workers": 2, "multiprocessing_context": start}
    assert list(DataLoader(stream, sampler=range(4), **loading)) == [stream[index] for index in range(4)]
    assert len({row["id"] for row in islice(DataLoader(stream.dataset(), **loading), 6)}) == 6
