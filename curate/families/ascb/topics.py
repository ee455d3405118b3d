"""What a question calls its answers."""

from collections.abc import Collection

from curate.graph.english import plural
from curate.graph.nouns import everyday_noun, with_broader

CYCLISTS = "cyclists"
_MOST_KINDS = {"region": 2, "place": 1, "organisation": 2}  # that a topic may name in place of this noun


def usual_noun(noun: str, labels: Collection[str]) -> str:
    """A race's team seasons are its teams, and routes are lines where one is named so."""
    if noun == "route" and any(label.endswith(" Line") for label in labels):
        return "line"
    return "team" if noun == "team season" else noun


def season_topic(noun: str, sports: Collection[str]) -> str:
    """What a team's people or events are called. A sponsor's name, such as "Sky", does not tell the sport."""
    is_cycling = any("cycl" in sport for sport in sports)
    if noun == "person":
        return CYCLISTS if is_cycling else "athletes"
    return f"cycling {plural(noun)}" if is_cycling else plural(noun)


def topic_of(noun: str, labels: Collection[str]) -> str:
    """Names often say more than types do: "counties" for regions, "academies and societies" for organisations."""
    kinds = {label.lower().partition(" of ")[0].rpartition(" ")[2] for label in labels}
    is_telling = all(noun in with_broader(everyday_noun(kind) or kind) for kind in kinds)
    if is_telling and len(kinds) <= _MOST_KINDS.get(noun, 0):
        return " and ".join(map(plural, sorted(kinds)))
    return plural(noun)
