"""Graphs store a team anew for each season, as "Sky 2011". People do not speak of them so."""

import re
from collections.abc import Iterable, Mapping

HAS_PART, PARTICIPATING_TEAM = "P527", "P1923"

_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_SEASON = re.compile(r"^(19|20)\d\d (?=.* season$)| season$| (19|20)\d\d$")


def has_year(label: str) -> bool:
    return bool(_YEAR.search(label))


def without_year(label: str) -> str:
    return _YEAR.sub("", label).strip()


def team_names(seasons: Iterable[str], labels: Mapping[str, str]) -> dict[str, str]:
    """ "Sky" for "Sky 2011", by id. Empty if two would then have one name."""
    teams = {season: _team(labels[season]) for season in seasons}
    return teams if len(set(teams.values()) - {""}) == len(teams) else {}


def squad_name(label: str) -> str | None:
    """ "the Sky team in 2011" for "Sky 2011". None for a label of another shape."""
    team, year = _team(label), _YEAR.search(label)
    if not (year and team) or has_year(team):
        return None
    return f"{team} in {year[0]}" if "team" in team.lower() else f"the {team} team in {year[0]}"


def on_roster(are_cyclists: bool) -> tuple[str, str]:
    """The plural forms for the people who are the parts of a team's season."""
    return "rode for {s}" if are_cyclists else "competed for {s}", "were on the roster of {s}"


def _team(label: str) -> str:
    return _SEASON.sub("", label).strip()
