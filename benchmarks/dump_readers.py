"""The dump readers beside grep, on one core and on two, and beside another version. For Linux.

    python benchmarks/dump_readers.py $DATA [--megabytes 2000] [--against CHECKOUT] [--keep FOLDER]

The dumps are the heads of the real ones, repeated with new ids, so that they have the real mix of facts and text. Each
figure is of a whole process, from the plain file to the stored graph, and the median of three rounds. The other
version and the smaller dump are run once.
"""

import argparse
import gzip
import os
import re
import sys
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from measure import CURATE, Cost, checkout_cost, process_cost

# The lines that a graph is made from: facts between items, and text in English.
ITEM = r"<http://www\.wikidata\.org/entity/Q[0-9]+>"
WANTED = rf'^{ITEM} <http://www\.wikidata\.org/prop/direct/P[0-9]+> {ITEM} \.$|"@(en|mul) \.$'
SMALLER = 4  # times, for the dump that shows whether memory grows
ROUNDS = 3


def dump(head: bytes, megabytes: int, folder: Path, suffix: str) -> Path:
    """Renumbered copies of `head`, unless `folder` has them already."""
    path = folder / f"{megabytes}{suffix}"
    if not path.exists() or path.stat().st_size < megabytes * 1e6:
        pieces, copy = re.split(rb'(?<=entity/Q)|(?<="id":"Q)', head), 0
        folder.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            while file.tell() < megabytes * 1e6:
                copy += 1
                file.write((b"%d0" % copy).join(pieces))
    return path


def add(path: Path, cores: int, checkout: Path | None = None) -> tuple[Cost, str]:
    """The cost of storing a dump, and the graph's fingerprint and counts."""
    with tempfile.TemporaryDirectory(dir=path.parent) as work:
        arguments = ["graph", "add", path, "-w", work]
        cost = (
            checkout_cost(checkout, arguments, cores) if checkout else process_cost([*CURATE, *arguments], None, cores)
        )
        [header] = Path(work).glob("graphs/*/graph.json")
        return cost, header.read_text()


def report(name: str, path: Path, cost: Cost) -> None:
    size = path.stat().st_size / 1e6
    print(f"| {name} | {size:,.0f} | {cost.cpu:.1f} | {cost.wall:.1f} | {size / cost.cpu:.0f} | {cost.peak_mb:.0f} |")


def median(costs: Sequence[Cost]) -> Cost:
    return sorted(costs, key=lambda cost: cost.wall)[len(costs) // 2]


def compare(whole: Path, part: Path, against: Path | None) -> list[str]:
    """Print the rows of one format, and return the findings."""
    os.sync()  # or writing the dumps out would take a core from the first runs
    runs = {"one core": partial(add, whole, 1), "two cores": partial(add, whole, 2)}
    costs: defaultdict[str, list[Cost]] = defaultdict(list)
    graphs = set()
    for round in range(ROUNDS):  # in turns, since a shared machine's speed drifts
        process_cost(["cat", whole])  # into the page cache
        other = {"the other version": partial(add, whole, 1, against)} if against and round == ROUNDS // 2 else {}
        for name, run in (runs | other).items():
            cost, graph = run()
            costs[name].append(cost)
            graphs.add(graph)
        if whole.suffix == ".nt":
            # With its output dropped, GNU grep would stop at the first match.
            costs["grep -c -E"].append(process_cost(["sh", "-c", 'grep -c -E "$0" "$1" | cat', WANTED, whole], None, 1))
    if len(graphs) > 1:
        sys.exit("The graphs differ.")
    small, _ = add(part, 1)
    report(f"{part.suffix}, one core", part, small)
    typical = {name: median(each) for name, each in costs.items()}
    for name, cost in typical.items():
        report(f"{whole.suffix}, {name}", whole, cost)
    one = typical["one core"]
    each = ", ".join(f"{a.wall / b.wall:.2f}" for a, b in zip(costs["one core"], costs["two cores"], strict=True))
    findings = [
        f"two cores are {one.wall / typical['two cores'].wall:.2f} times as fast as one (by round: {each}).",
        f"{SMALLER} times the dump takes {one.peak_mb / small.peak_mb:.2f} times the memory.",
    ]
    if grep := typical.get("grep -c -E"):
        findings.append(f"{one.cpu / grep.cpu:.2f} times the CPU of grep.")
    if old := typical.get("the other version"):
        findings.append(f"the other version takes {old.cpu / one.cpu:.2f} times the CPU.")
        findings.append(f"two cores are {old.wall / typical['two cores'].wall:.2f} times as fast as the other version.")
    return [f"{whole.suffix}: {finding}" for finding in findings]


def main(data: Path, megabytes: int, against: Path | None, folder: Path) -> None:
    formats = data / "wikidata" / "formats"
    heads = {
        ".nt": (formats / "truthy-dump-head.nt").read_bytes(),
        ".json": gzip.decompress((formats / "json-dump-head.json.gz").read_bytes()).removeprefix(b"[\n"),
    }
    print("| run | MB | CPU s | wall s | MB per CPU s | peak MB |\n|---|---|---|---|---|---|")
    findings = []
    for suffix, head in heads.items():
        whole, part = (dump(head, size, folder, suffix) for size in (megabytes, megabytes // SMALLER))
        findings += compare(whole, part, against)
    print("", *findings, sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--megabytes", type=int, default=2000)
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="also run this checkout of curate")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the dumps here, for the next run")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(arguments.data, arguments.megabytes, arguments.against, arguments.keep or Path(scratch))
