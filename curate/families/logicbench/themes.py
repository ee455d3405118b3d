"""Sharing a generator's count out over domains, grades and splits, and giving each share its themes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

from curate.core.context import Context
from curate.core.family import Job, share_out
from curate.core.items import Split
from curate.errors import InputError
from curate.families.logicbench.vocabulary import Theme, read_vocabulary
from curate.files.validation import did_you_mean

Themes = dict[str, tuple[Theme, ...]]


@dataclass(frozen=True)
class Order:
    """What a job is to make."""

    domain: str
    themes: tuple[Theme, ...]
    grade: int
    """A level or a rung."""
    split: Split | None


def chosen_themes(vocabulary: Sequence[Path], domains: Sequence[str]) -> Themes:
    known = read_vocabulary(vocabulary)
    for name in domains:
        if name not in known:
            hint = did_you_mean(name, known) or f" It has: {', '.join(known)}."
            raise InputError(f"The vocabulary has no domain {name!r}.{hint}")
    return {name: known[name] for name in domains or known}


def stratum(domain: str, grade: int, split: Split | None = None) -> str:
    return f"{domain}/{grade}" + (f"/{split}" if split else "")


def split_counts(count: int, context: Context) -> dict[Split | None, int]:
    """Without a train split, the release splits the items itself."""
    shares = _shares(context)
    counts = share_out(count, {str(split): share for split, share in shares.items()})
    return {split: counts[str(split)] for split in shares}


def orders(themes: Themes, grades: Sequence[int], context: Context) -> Iterator[Job]:
    """Endless jobs, for each stratum in turn."""
    return cycle(
        [
            Job(Order(domain, _kept_for(split, domain, themes[domain]), grade, split), stratum(domain, grade, split))
            for split in _shares(context)
            for grade in grades
            for domain in themes
        ]
    )


def _shares(context: Context) -> dict[Split | None, float]:
    if not context.train_share:
        return {None: 1}
    rest = 1 - context.dev_share - context.train_share
    shares: dict[Split | None, float] = {"test": rest, "dev": context.dev_share, "train": context.train_share}
    return {split: share for split, share in shares.items() if share > 0}


def _kept_for(split: Split | None, domain: str, themes: tuple[Theme, ...]) -> tuple[Theme, ...]:
    """`train` has the later half whatever the seed and the share, so two releases with a train split agree."""
    if split is None:
        return themes
    if len(themes) < 2:
        raise InputError(
            f"A train split needs themes of its own, and the domain {domain!r} has only one. "
            "Add a theme to the vocabulary, or leave the domain out with `domains`."
        )
    half = (len(themes) + 1) // 2
    return themes[half:] if split == "train" else themes[:half]
