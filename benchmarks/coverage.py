"""Do iKnow's 95% intervals cover? Simulated models on the items of a release, under several ways to cluster.

    python benchmarks/coverage.py RELEASE

A simulated model finds each rule and each relation easier or harder, by a normal effect on the log-odds of a right
answer. The effects are drawn anew for each model, so the truth is the accuracy on fresh rules and relations, 50%.
"""

import json
import sys
from pathlib import Path

import numpy as np
from scipy.special import expit

from curate.analysis.statistics import estimate
from curate.core.release import Release
from curate.logic.rules import parse_rule

MODELS = 1000
SPREADS = {"no effects": (0, 0), "rules 0.5": (0.5, 0), "rules 1": (1, 0), "rules 1, relations 0.5": (1, 0.5)}


def codes(values: list[str]) -> np.ndarray:
    return np.unique(values, return_inverse=True)[1]


def main(release: Release) -> None:
    rows = list(release.rows("iknow-qa", "test", ["kb", "cluster"]))
    kbs = [json.loads(row["kb"]) for row in rows]
    asked = [kb["query"][1] for kb in kbs]
    # Only the rules that conclude the queried relation bear on the answer directly.
    deciding = [
        sorted(
            each["rule"]
            for each in kb["rules"]
            if relation in {atom.relation for atom in parse_rule(each["rule"]).head}
        )
        for kb, relation in zip(kbs, asked, strict=True)
    ]
    rules = sorted({rule for own in deciding for rule in own})
    uses = np.array([[rule in own for rule in rules] for own in deciding]) / np.sqrt(
        [[len(own) or 1] for own in deciding]
    )
    clusterings = {
        "all rules": codes([row["cluster"] for row in rows]),
        "deciding rules": codes([" ".join(own) for own in deciding]),
        "queried relation": codes(asked),
    }
    relation, random = clusterings["queried relation"], np.random.default_rng(0)
    print(f"{len(rows)} items, {len(rules)} deciding rules. Coverage (mean width), in percent:")
    for name, (of_rules, of_relations) in SPREADS.items():
        found: dict[str, list[tuple[bool, float]]] = {each: [] for each in clusterings}
        for _ in range(MODELS):
            odds = uses @ random.normal(0, of_rules, len(rules))
            odds += random.normal(0, of_relations, relation.max() + 1)[relation]
            right = random.random(len(rows)) < expit(odds)
            for each, clusters in clusterings.items():
                interval = estimate(right, clusters)
                found[each].append((interval.low <= 0.5 <= interval.high, interval.high - interval.low))
        cells = (
            "{} ({}): {:.0f} ({:.0f})".format(each, clusterings[each].max() + 1, *100 * np.mean(values, axis=0))
            for each, values in found.items()
        )
        print(f"{name:24}", "; ".join(cells))


if __name__ == "__main__":
    main(Release(Path(sys.argv[1])))
