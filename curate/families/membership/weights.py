"""Checking the weights of a release's prompts, on which every score of the task rests."""

from collections.abc import Iterator
from math import isclose

from curate.core.release import Release
from curate.families.membership.grid import Grid
from curate.families.membership.sampling import sample
from curate.files.canonical import derive_seed


def weight_faults(release: Release, config: str, grid: Grid) -> Iterator[str]:
    """Draw the sample again from the manifest's seed. The rows must be that draw, or in a selection a part of it."""
    manifest = release.manifest
    count, seed = manifest.configs[config].options.get("count"), derive_seed(manifest.recipe.get("seed"), config)
    is_whole = count is None or count >= len(grid)
    drawn = {} if is_whole else {prompt.position: weight for prompt, weight in sample(grid, count, seed, exact=True)}
    shipped, wanted = sum(release.splits(config).values()), len(grid) if is_whole else len(drawn)
    if shipped != wanted and not manifest.selection:
        yield f"wrong weights: they are those of {wanted:,} prompts, and there are {shipped:,}"
    for row in release.rows(config, columns=["id", "index", "weight"]):
        weight = 1.0 if is_whole else drawn.get(row["index"])
        if weight is None:
            yield f"wrong weight: {row['id']} is not in the sample that the manifest's seed draws"
        elif row["weight"] is None or not isclose(row["weight"], weight):
            yield f"wrong weight: {row['id']} has {row['weight']}, and stands for {weight:g} of the grid's prompts"
