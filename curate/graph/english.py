"""The little English grammar that wordings need: articles and plurals."""

from __future__ import annotations

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import inflect

PREPOSITIONS = frozenset(
    ["about", "after", "as", "at", "by", "for", "from", "in", "into", "of", "on", "to", "under", "with", "within"]
)

# Importing inflect takes two seconds, so the nouns of the shipped wordings have their plurals stated here, and it is
# asked for an article only where the first letters leave a doubt ("an hour", "a unit", "an MP").
_ADD_S = (
    "album, armed force, artist, aspect ratio, award, band, book, character, competition, conflict, continent, "
    "discipline, drug, election, episode, ethnic group, event, fact, family name, fictional universe, field, film, "
    "format, game mode, gauge, genre, given name, institution, instrument, lake, language, league, medical condition, "
    "movement, museum, musician, network, occupation, organisation, owner, painting, participant, performer, period, "
    "place, platform, position, power system, publisher, race, rank, record label, region, relation, religion, river, "
    "route, school, sea, service, song, sport, station, team, team season, television season, time zone, title, "
    "topic, transport network, video game, winner, work, writing system"
)
_Y_TO_IES = "academy cemetery city company country currency entity family industry signatory treaty university"
_PLURALS = {
    **{noun: f"{noun}s" for noun in _ADD_S.split(", ")},
    **{noun: f"{noun[:-1]}ies" for noun in (*_Y_TO_IES.split(), "political party")},
    "body of water": "bodies of water",
    "cause of death": "causes of death",
    "class": "classes",
    "competition class": "competition classes",
    "distribution medium": "distribution media",
    "film or show": "films and shows",
    "human": "people",
    "monarch": "monarchs",  # inflect writes "monarches"
    "person": "people",
    "series": "series",
    "taxon": "taxa",
    "television series": "television series",
}
_PLAIN_CONSONANT = re.compile(r"(?:[b-df-gj-np-tvwz]|h(?!eir|on|ou|ors d))[a-z]")
_PLAIN_VOWEL = re.compile(r"[ai][a-z]|e[a-tvx-z]|o[a-mo-z]")

# The shapes of names that take "the".
_STARTS = r"United (States|Kingdom|Nations|Arab)|Order of|(Organi[sz]ation|Council|Group) (for|on) "
_WHOLE = "Netherlands|Philippines|Bahamas|Maldives|Gambia|Comoros|Americas|Caribbean|Papal States|Holy See"
_ENDS = (
    "Republic|Empire|Union|Federation|Confederation|Islands|Antilles|Metro|Subway|Railway|Expressway|"
    "Ocean|Sea|River|Channel|Party|Organi[sz]ation|Association|"
    "Council|Committee|Commission|Agency|Community|Academy|Society|Institutes?|Church|League|Army|Navy|Force|Corps|"
    "Museum|Gallery|Award|Prize|Medal|Cup|Olympics|Games|Championships?|Treaty|Convention|Group|Fund|Division|"
    "[Ll]ine|railway|Shinkansen|Corridor|Region|"
    "Tour|Bank|Zone|War|Revolution|Company|Area|Regime|Initiative|Programme|Forum|Court|[Dd]ynasty|"
    "family|script|alphabet"
)
_BEFORE_FOR = "Award|Prize|Medal|Organi[sz]ation|Centre|Bank|Council|Agency|Commission"
_BEFORE_OF = (
    "Republic|Kingdom|Duchy|Principality|Electorate|County|Province|State|Commonwealth|Federation|Union|University|"
    "Canton|Institute|Academy|Society|Church|House|Battle|Siege|Treaty|Gulf|Bay|Sea|Strait|Isle|Museum|Gallery|Council|League|"
    "Organi[sz]ation|Association|Community|Party|School|College|Crown|Group|District|(Land|Mar)graviate|Empire"
)
_NUMBERED = r"\d{4} [A-Z]|\d{4}[–/-]\d{2,4} \w|\d+(st|nd|rd|th) (?!Century)[A-Z]"
_DEFINITE = re.compile(
    rf"{_STARTS}|({_WHOLE})$|.+ ({_ENDS})$|.+ ({_BEFORE_FOR}) (for|in) |([\w'’-]+ ){{0,3}}({_BEFORE_OF}) of "
    rf"|{_NUMBERED}"
)
_BARE = re.compile(r"^(The|the|A) | (at|in) the ")  # "Rowing at the 1980 Summer Olympics" names no Olympics


def parted(name: str) -> str:
    """`place of birth` for `placeOfBirth`."""
    return re.sub(r"(?<=[a-z])[A-Z](?=[a-z]|$)", lambda capital: f" {capital[0].lower()}", name)


def indefinite(noun: str) -> str:
    """The noun with "a" or "an" before it."""
    if _PLAIN_CONSONANT.match(noun):
        return f"a {noun}"
    return f"an {noun}" if _PLAIN_VOWEL.match(noun) else _inflect().a(noun)


def definite(name: str) -> str:
    """The name as it stands inside a sentence: "the Netherlands", but "France".

    It goes by the name's shape alone, so keep it from the titles of works ("Empire of the Sun").
    """
    return f"the {name}" if _DEFINITE.match(name) and not _BARE.search(name) else name


def plural(noun: str) -> str:
    """The plural of a noun phrase: "cities", "sports teams", "bodies of water"."""
    return _PLURALS.get(noun) or _inflect().plural_noun(noun)


@cache
def _inflect() -> inflect.engine:
    import inflect

    engine = inflect.engine()
    engine.classical(names=False)  # a capital does not make "Category" a surname, with the plural "Categorys"
    return engine
