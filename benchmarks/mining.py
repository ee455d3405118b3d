"""`curate mine` against sparse products in scipy, and on larger graphs. Usage: mining.py DATA [--large | --against DIR]

Each run is a whole process, from the TSV file and an empty workspace to the table of rules.
"""

import argparse
import csv
import sys
import tempfile
from collections import Counter
from pathlib import Path

from measure import CURATE, Cost, checkout_cost, process_cost

AS_AMIE = ["--templates", "subrelation,symmetric,inverse,chain", "--count-reflexive"]
HUB_DEGREE = 100
REPEATS = 3
PAIRED_ROUNDS = 7  # a shared machine moves one round's ratio by several points


def scaled(source: Path, copies: int, folder: Path) -> Path:
    """Copies of a graph that share its hubs, whose degrees therefore grow as they do in Wikidata."""
    facts = [line.split("\t") for line in source.read_text().splitlines()]
    incoming = Counter(fact[2] for fact in facts)
    shared, own = [], []
    for s, r, o in facts:
        s, o = (entity if incoming[entity] >= HUB_DEGREE else entity + "_#" for entity in (s, o))
        (own if "#" in s + o else shared).append(f"{s}\t{r}\t{o}\n")
    path, template = folder / f"x{copies}.tsv", "".join(own)
    with path.open("w") as file:
        file.writelines(shared)
        file.writelines(template.replace("#", str(copy)) for copy in range(copies))
    return path


def counts(table: Path) -> set[tuple[str, ...]]:
    with table.open() as file:
        return {(row["rule"], row["support"], row["body_size"]) for row in csv.DictReader(file, delimiter="\t")}


def compare(data: Path, checkout: Path, folder: Path) -> None:
    """This version's CPU beside another's, which must write the same bytes."""
    source, ours, theirs = data / "wikidata" / "codex-m.tsv", folder / "ours.tsv", folder / "theirs.tsv"
    here = Path(__file__).resolve().parents[1]
    for version in (checkout, here):  # neither pays for compiling its bytecode
        checkout_cost(version, ["mine", source, "-w", tempfile.mkdtemp(dir=folder)])
    for name, graph in (("CoDEx-M", source), ("x10", scaled(source, 10, folder))):
        for templates, flags in (("as AMIE", AS_AMIE), ("default templates", [])):
            rounds = []
            for _ in range(PAIRED_ROUNDS):
                with tempfile.TemporaryDirectory(dir=folder) as work:
                    old = checkout_cost(checkout, ["mine", graph, *flags, "-w", f"{work}/old", "--out", theirs])
                    new = checkout_cost(here, ["mine", graph, *flags, "-w", f"{work}/new", "--out", ours])
                if ours.read_bytes() != theirs.read_bytes():
                    sys.exit("The two versions disagree.")
                rounds.append((new.cpu / old.cpu, new, old))
            rounds.sort(key=lambda round: round[0])
            share, new, old = rounds[PAIRED_ROUNDS // 2]
            print(
                f"{name}, {templates}: {new.cpu:.2f} s and {new.peak_mb:.0f} MB, "
                f"against {old.cpu:.2f} s and {old.peak_mb:.0f} MB: {share:.1%} "
                f"(rounds from {rounds[0][0]:.0%} to {rounds[-1][0]:.0%})",
                flush=True,
            )


def main(data: Path, large: bool, folder: Path) -> None:
    source, ours, theirs = data / "wikidata" / "codex-m.tsv", folder / "ours.tsv", folder / "theirs.tsv"

    def mine(graph: Path, *flags: object) -> Cost:
        with tempfile.TemporaryDirectory(dir=folder) as workspace:
            return process_cost([*CURATE, "mine", graph, "-w", workspace, "--out", ours, *flags])

    def mine_again() -> Cost:
        return process_cost([*CURATE, "mine", source, "-w", folder / "kept", "--out", ours, *AS_AMIE])

    def report(name: str, costs: list[Cost]) -> float:
        cost = sorted(costs, key=lambda cost: cost.cpu)[len(costs) // 2]
        print(f"{name:<44} {cost.cpu:7.2f} s CPU {cost.wall:7.2f} s wall {cost.peak_mb:6.0f} MB", flush=True)
        return cost.cpu

    tenfold, rounds = scaled(source, 10, folder), []
    mine_again()
    for _ in range(REPEATS):  # in turns, so that a change of load meets all alike
        peer = process_cost([sys.executable, Path(__file__).with_name("mining_scipy.py"), source, theirs])
        rounds.append((peer, mine(tenfold, *AS_AMIE), mine(source, *AS_AMIE), mine_again()))
        if counts(ours) != counts(theirs):
            sys.exit("The two miners disagree.")
    names = ("scipy, CoDEx-M", "curate, x10", "curate, CoDEx-M", "curate, CoDEx-M already stored")
    scipy, ten, one, again = (report(name, [costs[n] for costs in rounds]) for n, name in enumerate(names))
    print(f"Both find the same {len(counts(ours))} rules, with the same counts.")
    print(f"curate is {scipy / one:.1f} times as fast as scipy, and {scipy / again:.1f} times on the stored graph.")
    print(f"x10 costs {ten / one:.1f} times CoDEx-M.")
    if large:
        report("curate, x100, all templates, 4GB limit", [mine(scaled(source, 100, folder), "--memory-limit", "4GB")])
        print(f"It has {len(counts(ours))} rules.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--large", action="store_true", help="also mine 20 million facts, with all templates")
    parser.add_argument("--against", type=Path, metavar="DIR", help="only compare with this checkout of curate")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.against:
            compare(arguments.data, arguments.against, Path(scratch))
        else:
            main(arguments.data, arguments.large, Path(scratch))
