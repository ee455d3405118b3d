"""What the card and the Croissant file say of a release's use, upkeep and ethics."""

from collections.abc import Mapping
from typing import Any

from curate.core.manifest import Manifest

TITLES = {"intended_use": "Intended use", "maintenance": "Maintenance", "ethics": "Ethics"}
"""By the key of the recipe's `card` that holds the authors' own words."""

STANDING = {
    "intended_use": (
        "It measures how consistently a language model reasons on these tasks. A score says little about other "
        "tasks, and does not show that a model is fit for any use."
    ),
    "maintenance": (
        "A version never changes. Removing or relabelling a row raises the major number, and adding or rewording one "
        "the minor. Rows keep their `key` from version to version."
    ),
    "ethics": (
        "An item's statements are premises to reason from, and may be false of the real people and places that they "
        "name. Do not use them as facts. Reviewers appear only under pseudonyms."
    ),
}
"""What holds for every release."""


def authors_own(card: Mapping[str, Any]) -> dict[str, str]:
    """The statements that the authors have written, under its key or as a section of that title."""
    sections = {title.casefold(): text for title, text in card["sections"].items()}
    written = {key: card.get(key) or sections.get(title.casefold(), "") for key, title in TITLES.items()}
    return {key: text.strip() for key, text in written.items() if text.strip()}


def missing(card: Mapping[str, Any]) -> list[str]:
    return [key for key in TITLES if key not in authors_own(card)]


def home_page(card: Mapping[str, Any]) -> str | None:
    return card.get("url") or (card["repository"] and f"https://huggingface.co/datasets/{card['repository']}") or None


def citation(manifest: Manifest) -> str | None:
    """The authors' own BibTeX, or else an entry made from their names. A release holds no date, so it has no year."""
    card = manifest.recipe["card"]
    if card["citation"] or not card["authors"]:
        return card["citation"] or None
    fields = {
        "title": manifest.recipe["title"] or manifest.name,
        "author": " and ".join(card["authors"]),
        "note": f"Version {manifest.version or 'draft'}, fingerprint {manifest.fingerprint[:16]}",
        "url": home_page(card),
    }
    lines = [f"  {name} = {{{value}}}" for name, value in fields.items() if value]
    return f"@misc{{{manifest.name},\n" + ",\n".join(lines) + "\n}"
