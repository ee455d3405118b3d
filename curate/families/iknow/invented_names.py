"""Names that mean nothing, and still show what kind of thing they name."""

import re
from collections.abc import Collection
from random import Random

from curate.families.iknow import kinship
from curate.families.iknow.draft import Draft
from curate.graph.wordings import NEUTRAL_NOUN

_ONSETS = ("b", "br", "d", "dr", "f", "g", "h", "j", "k", "l", "m", "n", "p", "qu", "r", "s", "t", "th", "v", "z")
_ENDINGS = ("l", "n", "r", "s", "th", "m", "nd", "sk", "v", "")
_INVENTED = re.compile(rf"\b(({'|'.join(_ONSETS)})[aeiou]){{3}}({'|'.join(_ENDINGS)})(?=(ball)?\b)", re.IGNORECASE)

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
    "road network": ("the {} Network",),
    "power system": ("{} Current",),
    "organisation": ("the {} Organisation", "the {} Group"),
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
    "race": ("the {} Classic", "the {} Challenge"),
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
    "category": ("the {} Category",),
    "religion": ("the {} Faith",),
    "platform": ("the {} Console",),
    "game mode": ("{} Mode",),
    "aspect ratio": ("the {} Format",),
    "medical condition": ("{} Fever", "{} Syndrome"),
}


def choose(entities: Collection[str], draft: Draft) -> dict[str, str] | None:
    """Each entity's name, as it stands inside a sentence. None if two happen to be the same."""
    families = kinship.families(draft)
    surnames = {family: invent(draft.rng) for family in families.values()}

    def invented(entity: str, kind: str) -> str:
        word = invent(draft.rng)
        if kind == "person":
            return f"{word} {surnames[families[entity]]}"
        if kind in _BARE:
            return word
        return draft.rng.choice(forms_of(kind, draft)).format(word) if kind in FORMS else f"{word} {kind.title()}"

    names = {entity: invented(entity, draft.kinds[entity]) for entity in entities}
    return names if len(set(names.values())) == len(names) else None


def forms_of(kind: str, draft: Draft) -> tuple[str, ...]:
    """No ball game has races."""
    return ("{} racing",) if kind == "sport" and "race" in draft.kinds.values() else FORMS[kind]


def invent(rng: Random) -> str:
    """A word that can be pronounced, and means nothing."""
    syllables = (rng.choice(_ONSETS) + rng.choice("aeiou") for _ in range(3))
    return ("".join(syllables).replace("quu", "qua") + rng.choice(_ENDINGS)).capitalize()


def reinvent(name: str, rng: Random) -> str:
    """Another invented name of the same form."""
    return _INVENTED.sub(lambda _: invent(rng), name)
