"""The dump readers beside grep, on one core and on two, and beside another version. For Linux.

    python benchmarks/dump_readers.py $DATA [--megabytes 2000] [--against CHECKOUT] [--keep FOLDER]

The dumps are the heads of the real ones, repeated with new ids, so that they have the real mix of facts and text. Each
figure is of a whole process, from the plain file to the stored graph.
"""

import argparse
import gzip
import os
import re
import sys
import tempfile
from pathlib import Path

from measure import CURATE, Cost, checkout_cost, process_cost

# The lines that a graph is made from: facts between items, and text in English.
ITEM = r"<http://www\.wikidata\.org/entity/Q[0-9]+>"
WANTED = rf'^{ITEM} <http://www\.wikidata\.org/prop/direct/P[0-9]+> {ITEM} \.$|"@(en|mul) \.$'
SMALLER = 4  # times, for the dump that shows whether memory grows


def dump(head: bytes, megabytes: int, folder: Path, suffix: str) -> Path:
    """Renumbered copies of `head`, unless `folder` has them already."""
    path = folder / f"{megabytes}{suffix}"
    if not path.exists() or path.stat().st_size < megabytes * 1e6:
        pieces, copy = re.split(rb'(?<=entity/Q)|(?<="id":"Q)', head), 0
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
        os.sync()  # or writing them out would take a core from the first runs
        process_cost(["cat", whole, part])  # so that every run finds them in the page cache
        small, _ = add(part, 1)
        report(f"{suffix}, one core", part, small)
        (one, graph), (two, same) = add(whole, 1), add(whole, 2)
        report(f"{suffix}, one core", whole, one)
        report(f"{suffix}, two cores", whole, two)
        findings.append(f"{suffix}: two cores are {one.wall / two.wall:.2f} times as fast as one.")
        findings.append(f"{suffix}: {SMALLER} times the dump takes {one.peak_mb / small.peak_mb:.2f} times the memory.")
        graphs = {graph, same}
        if suffix == ".nt":
            # With its output dropped, GNU grep would stop at the first match.
            grep = process_cost(["sh", "-c", 'grep -c -E "$0" "$1" | cat', WANTED, whole], None, 1)
            report("grep -c -E", whole, grep)
            findings.append(f"{suffix}: {one.cpu / grep.cpu:.2f} times the CPU of grep.")
        if against:
            old, graph = add(whole, 1, against)
            graphs.add(graph)
            report(f"{suffix}, the other version", whole, old)
            findings.append(f"{suffix}: the other version takes {old.cpu / one.cpu:.2f} times the CPU.")
        if len(graphs) > 1:
            sys.exit("The graphs differ.")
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
