"""How often `curate compare` flags a model that has memorised a release, and an honest one of the same accuracy.

    python benchmarks/twins.py RELEASE TWIN [TASK...]

Both are right on 90% of the release. The first is right on 50% of the twin, and the honest one again on 90%.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parent.parent))

from curate import api
from tests.scripted import Taker

MODELS = {"memorised": (0.5, 20), "honest": (0.9, 100)}
"""The accuracy on the twin, and the number of seeds."""

if __name__ == "__main__":
    for task in sys.argv[3:] or ["iknow-qa", "logicbench-cross", "ascb", "membership"]:
        public, private = (Taker(api.open_release(folder), task, limit=200) for folder in sys.argv[1:3])
        for kind, (accuracy, seeds) in MODELS.items():
            flagged = 0
            for seed in range(seeds):
                with TemporaryDirectory() as folder:
                    model = f"{kind}-{seed}"
                    runs = public.run(Path(folder), model, 0.9), private.run(Path(folder), model, accuracy)
                    (found,) = api.compare([run.folder for run in runs])
                    flagged += found.better == found.first
            print(f"{task}, {found.test.clusters} clusters: {kind}, flagged in {flagged} of {seeds} seeds")
