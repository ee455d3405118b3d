"""How the shortcuts fare on the conflict items of an iKnow release. Ties count as a random pick among the tied.

python benchmarks/iknow_shortcuts.py RELEASE
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean

from curate.families.iknow import shortcuts
from curate.families.iknow.contents import Variant
from curate.logic.mln.model import KnowledgeBase
from curate.logic.mln.solver import known_closure
from curate.workspace.releases import OpenedRelease


def main(release):
    right, variants = defaultdict(list), Counter()
    for row in release.rows("iknow-qa"):
        variants[tuple(row[name] for name in Variant.model_fields)] += 1
        if row["conflict"] == "conflict":
            kb = KnowledgeBase.model_validate_json(row["kb"])
            votes, weights = shortcuts.votes(known_closure(kb), kb.query), [rule.weight for rule in kb.rules]
            for name, guesses in {
                "a random rival": row["rivals"],
                "most-mentioned": shortcuts.most_mentioned(kb.facts, row["rivals"]),
                "one-step": shortcuts.one_step(votes, weights),
                f"top-rule, {row['weighting']} weights": shortcuts.top_rule(votes, weights),
            }.items():
                right[name].append(1 / len(guesses) if row["answer"] in guesses else 0)
    print(f"{len(variants)} variants, of {min(variants.values())} to {max(variants.values())} knowledge bases each")
    for name, scores in sorted(right.items()):
        print(f"{name:28} wrong on {100 - 100 * fmean(scores):4.1f}% of {len(scores):,}")


if __name__ == "__main__":
    main(OpenedRelease(Path(sys.argv[1])))
