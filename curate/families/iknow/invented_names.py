"""Names that mean nothing, and still show what kind of thing they name."""

import re
from collections.abc import Collection
from random import Random

from curate.families.iknow import kinship
from curate.families.iknow.draft import Draft
from curate.graph.nouns import BROADEST, with_broader
from curate.graph.wordings import NEUTRAL_NOUN

_ONSETS = ("b", "br", "d", "dr", "f", "g", "h", "j", "k", "l", "m", "n", "p", "qu", "r", "s", "t", "th", "v", "z")
_ENDINGS = ("l", "n", "r", "s", "th", "m", "nd", "sk", "v", "")
_INVENTED = re.compile(
    rf"\b(({'|'.join(_ONSETS)})[aeiou]){{3}}({'|'.join(_ENDINGS)})(?=(ball|cross)?\b)", re.IGNORECASE
)

# Their facts say what they are, as in "belongs to the family Lagafim".
_BARE = {
    *("country", "continent", "language", "discipline", "genre", "occupation", "field", "family"),
    *("time zone", NEUTRAL_NOUN),
}
# Any other kind is called as in "Lagafim Museum".
FORMS = {
    "character": ("Captain {}", "Inspector {}"),
    "place": ("{} Cross", "{} Point"),
    "station": ("{} Station", "{} Junction"),
    "city": ("Port {}", "New {}", "{} Town"),
    "region": ("Upper {}", "North {}", "{} Province"),
    "river": ("the {} River",),
    "body of water": ("Lake {}",),
    "route": ("the {} Route",),
    "transport network": ("the {} Network",),
    "power system": ("{} Current",),
    "organisation": ("the {} Organisation",),
    "company": ("{} Holdings", "the {} Corporation"),
    "publisher": ("{} Publishing",),
    "record label": ("{} Records",),
    "network": ("{} Broadcasting",),
    "institution": ("{} College", "the {} Institute"),
    "political party": ("the {} Party",),
    "armed force": ("the {} Guard", "the {} Legion"),
    "team": ("Team {}", "Club {}"),
    "team season": ("the {} Campaign",),
    "sport": ("{}ball",),
    "league": ("the {} League",),
    "competition": ("the {} Championship",),
    "event": ("the {} Tournament", "the {} Open"),
    "race": ("the {} Race", "the {} Road Race"),
    "election": ("the {} Election",),
    "position": ("the {} Governorship",),
    "award": ("the {} Prize",),
    "work": ("The Tale of {}", "The Ballad of {}"),
    "book": ("The Book of {}", "Letters from {}"),
    "film": ("The {} Affair", "Return to {}", "Nights in {}", "The Road to {}"),
    "episode": ("The {} Incident", "Trouble at {}", "A Night at {}"),
    "television season": ("The {} Arc",),
    "television series": ("The {} Show", "The {} Files"),
    "series": ("The {} Saga", "The {} Chronicles"),
    "video game": ("{} Quest", "Lords of {}"),
    "fictional universe": ("the {} Universe",),
    "distribution medium": ("{} Disc",),
    "competition class": ("the {} Class",),
    "religion": ("the {} Faith",),
    "platform": ("the {} Console",),
    "game mode": ("{} Mode",),
    "aspect ratio": ("the {} Format",),
    "medical condition": ("{} Fever", "{} Syndrome"),
}
_AMONG_RACES = {"sport": "{}cross", "event": "the {} Tour"}  # no ball game or tournament has races


def choose(entities: Collection[str], draft: Draft) -> dict[str, str] | None:
    """Each entity's name, as it stands inside a sentence. None if two happen to be the same."""
    families = kinship.families(draft)
    surnames = {family: invent(draft.rng) for family in families.values()}

    def invented(entity: str, kind: str) -> str:
        word = invent(draft.rng)
        if kind == "person":
            return f"{word} {surnames[families[entity]]}"
        return word if kind in _BARE else in_form(word, kind, draft)

    names = {entity: invented(entity, draft.kinds[entity]) for entity in entities}
    return names if len(set(names.values())) == len(names) else None


def has_form(kind: str) -> bool:
    """Whether a made-up name can show the kind. "Keane University" does, and no name passes for a real country's."""
    return kind in FORMS or (kind not in {*_BARE, "person"} and with_broader(kind)[-1] in BROADEST)


def in_form(word: str, kind: str, draft: Draft) -> str:
    if kind in _AMONG_RACES and "race" in draft.kinds.values():
        return _AMONG_RACES[kind].format(word)
    return draft.rng.choice(FORMS[kind]).format(word) if kind in FORMS else f"{word} {kind.title()}"


def invent(rng: Random) -> str:
    """A word that can be pronounced, and means nothing."""
    syllables = (rng.choice(_ONSETS) + rng.choice("aeiou") for _ in range(3))
    return ("".join(syllables).replace("quu", "qua") + rng.choice(_ENDINGS)).capitalize()


def reinvent(name: str, rng: Random) -> str:
    """Another invented name of the same form."""
    return _INVENTED.sub(lambda _: invent(rng), name)
