"""Building and verifying iKnow from InferWiki, at several counts, or beside another checkout."""

import argparse
import tempfile
from pathlib import Path

from measure import Cost, checkout_cost

HERE = Path(__file__).resolve().parents[1]


def costs(checkout: Path, data: Path, count: int) -> tuple[Cost, Cost]:
    """Of the build, with its mining, baselines and audit, and of `release verify`."""
    graph = ["--graph", data / "wikidata/inferwiki.tsv", "--labels", data / "wikidata/inferwiki-labels.tsv"]
    alone = ["--workers", 1]  # one process, so that its peak is all the memory used
    with tempfile.TemporaryDirectory() as folder:
        out, work = Path(folder, "out"), Path(folder, "work")
        built = checkout_cost(checkout, ["build", "iknow", *graph, "--count", count, "--out", out, "-w", work, *alone])
        return built, checkout_cost(checkout, ["release", "verify", out, *alone])


def main(data: Path, counts: list[int], against: Path | None) -> None:
    for count in counts:
        built, verified = costs(HERE, data, count)
        peak = max(built.peak_mb, verified.peak_mb)
        print(f"{count:>6,}: build {built.cpu:.0f} s, verify {verified.cpu:.0f} s CPU, peak {peak:.0f} MB", flush=True)
        if against:
            print(
                f"{'':>8}the build costs {built.cpu / costs(against, data, count)[0].cpu:.2f} times that of {against}"
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--counts", type=int, nargs="+", default=[3000, 30_000])
    parser.add_argument("--against", type=Path, help="another checkout, such as a worktree of an earlier release")
    arguments = parser.parse_args()
    main(arguments.data, arguments.counts, arguments.against)
