"""Listing, filtering and de-duplicating ten times the items: python benchmarks/workspace.py [COUNT]"""

import random
import resource
import string
import sys
import tempfile
from collections.abc import Iterator
from itertools import islice

from measure import cpu_seconds

from curate.core.items import Check, Item, Provenance
from curate.families.ascb.contents import Quadruple
from curate.workspace.catalogue import ItemFilter, item_stats, list_items
from curate.workspace.duplicates import Duplicates
from curate.workspace.store import Workspace


def quadruples(count: int) -> Iterator[Item[Quadruple]]:
    """Model-written, so that they are matched loosely. Every hundredth repeats the last with a slip."""
    rng, origin, place = random.Random(0), Provenance("model"), ""
    for index in range(count):
        slip = index % 100 == 99
        place = place if slip else "".join(rng.choices(string.ascii_lowercase, k=9)).capitalize()
        asked = f"Which tributaries of the {place}"
        endings = ("are there", "exist", "are navigable", "are not navigable")
        questions = {f"q{number}": f"{asked} {ending}?" for number, ending in enumerate(endings, 1)}
        if slip:
            questions["q1"] = questions["q1"].replace("tributaries", "tributeries")
        yield Item("ascb.quadruple", Quadruple(**questions), origin)


def fill(workspace: Workspace, count: int) -> None:
    items = quadruples(count)
    while batch := list(islice(items, 1000)):
        with workspace.transaction():
            for item in batch:
                workspace.add(item, Check.well_formed())


def costs(count: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder, Workspace(folder) as workspace:

        def deduplicate() -> None:
            seen = Duplicates()
            assert sum(seen.add(entry.item) is not None for entry in workspace.entries("ascb")) == count // 100

        steps = {
            "store": lambda: fill(workspace, count),
            "list the first 50": lambda: list_items(limit=50, workspace=folder),
            "filter by text": lambda: list_items(ItemFilter(contains="tributeries"), workspace=folder),
            "count": lambda: item_stats(workspace=folder),
            "de-duplicate": deduplicate,
            "list all": lambda: list_items(workspace=folder),  # last, since its result sets the peak
        }
        found = {}
        for name, step in steps.items():
            found[name] = cpu_seconds(step)
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
            print(f"{count:>9,} {name:>17}: {found[name]:6.1f} s, peak so far {peak:,.0f} MB", flush=True)
        return found


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
    small, large = costs(size), costs(10 * size)
    print("ten times the items cost:", ", ".join(f"{name} {large[name] / small[name]:.1f}" for name in small))
