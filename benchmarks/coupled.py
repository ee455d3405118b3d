"""The two exact methods on each coupled rung, beside MaxSAT.

    python benchmarks/coupled.py RELEASE

It takes three knowledge bases of each size from a release of iknow-hard. Each time includes grounding and the margin.
"""

import sys
from functools import partial
from pathlib import Path

import pyarrow.parquet as pq
from measure import cpu_seconds

from curate.errors import InputError
from curate.logic.mln.elimination import Elimination
from curate.logic.mln.model import KnowledgeBase
from curate.logic.mln.network import MaxSat
from curate.logic.mln.reference import Reference
from curate.logic.mln.solver import answer

METHODS = {
    "elimination": lambda kb: answer(kb, backend=Elimination).objects,
    "sweep": lambda kb: Reference(kb).answer()[0],
    "MaxSAT": lambda kb: answer(kb, backend=MaxSat).objects,
}


def check(method, row):
    assert method(KnowledgeBase.model_validate_json(row["kb"])) == (row["answer"],)


def main(release):
    rows = pq.read_table(release / "data/iknow-world", columns=["kb", "answer", "choices"]).to_pylist()
    refused = set()
    for choices in sorted({row["choices"] for row in rows}):
        some = [row for row in rows if row["choices"] == choices][:3]
        for name, method in METHODS.items():
            if name in refused:  # a refusal takes a minute or more, and a larger size fares no better
                continue
            try:
                spent = f"{sum(cpu_seconds(partial(check, method, row)) for row in some) / len(some):.2f} s"
            except InputError:
                spent = "refused"
                refused.add(name)
            print(f"{choices:4} choices  {name:12} {spent}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
