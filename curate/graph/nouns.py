"""Everyday nouns for kinds of entity, and how Wikidata's classes map to them."""

import re

from curate.files.accents import normal_form

_NARROWER = {
    "person": (),
    "place": ("city", "country", "region", "continent", "body of water", "cemetery", "route", "station"),
    "body of water": ("river", "lake", "sea"),
    "work": ("film or show", "book", "video game", "album", "song", "painting", "series"),
    "film or show": ("film", "television series", "television season", "episode"),
    "organisation": ("company", "institution", "team", "political party", "network", "league", "band", "armed force"),
    "company": ("record label", "publisher"),
    "team": ("team season",),
    "institution": ("university", "school", "museum", "academy"),
    "event": ("race", "conflict", "election"),
}
_BROADER = {noun: broader for broader, nouns in _NARROWER.items() for noun in nouns}
BROADEST = _NARROWER.keys() - _BROADER.keys()
_STANDALONE = ("language", "genre", "occupation", "award", "religion", "currency", "sport", "instrument", "field")
EVERYDAY = {*_NARROWER, *_BROADER, *_STANDALONE, "medical condition", "ethnic group", "character", "movement"}

# By a class's whole label or its last words.
_SYNONYMS = {
    "person": "human, musician, artist",
    "city": "town, municipality, capital, settlement, metropolis, megacity, commune, borough, village, county seat",
    "country": "sovereign state, nation, republic, kingdom, empire, unitary state, federal state, realm",
    "region": "state of the united states, u.s. state, province, county, district, oblast, prefecture, territory",
    "book": "novel, literary work",
    "television series": "miniseries",
    "television season": "television series season",
    "organisation": "organization, society, association",
    "company": "business, enterprise, corporation",
    "university": "college",
    "team": "club",
    "band": "musical group",
    "conflict": "war, battle",
    "occupation": "profession",
    "field": "academic discipline, academic major",
    "medical condition": "disease",
    "character": "fictional human",
    "sport": "type of sport",
    "award": "prize",
}
_BY_NAME = {noun: noun for noun in EVERYDAY} | {
    name: noun for noun, names in _SYNONYMS.items() for name in names.split(", ")
}
# For graphs whose classes have no labels, or labels in another language.
_BY_ID = {
    "Q5": "person",
    "Q515": "city",
    "Q1549591": "city",
    "Q6256": "country",
    "Q3624078": "country",
    "Q5107": "continent",
    "Q4022": "river",
    "Q11424": "film",
    "Q7725634": "book",
    "Q34770": "language",
    "Q3918": "university",
    "Q43229": "organisation",
    "Q4830453": "company",
    "Q28640": "occupation",
}


def spelled(noun: str) -> str:
    """`city` for `City.`. A noun that is not an everyday one stays as it is."""
    plain = normal_form("NFKC", noun).lower().removesuffix(".")
    return plain if plain in EVERYDAY else noun


def with_broader(noun: str) -> list[str]:
    """`["river", "body of water", "place"]`."""
    return [noun, *with_broader(_BROADER[noun])] if noun in _BROADER else [noun]


def everyday_noun(label: str, id: str = "") -> str | None:
    """`city` for the class `big city` or `city of the United States`. None for a class with no everyday noun."""
    name = label.lower()
    words = re.split(r" (?:of|in|with|for|by) ", name)[0].split()
    endings = [name, *(" ".join(words[start:]) for start in range(len(words)))]
    return _BY_ID.get(id) or next((_BY_NAME[ending] for ending in endings if ending in _BY_NAME), None)
