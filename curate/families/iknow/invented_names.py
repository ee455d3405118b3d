"""Names that mean nothing, and still show what kind of thing they name."""

import re
from collections.abc import Iterable
from random import Random

from curate.families.iknow.draft import Draft
from curate.graph.wordings import NEUTRAL_NOUN

_ONSETS = ("b", "br", "d", "dr", "f", "g", "h", "j", "k", "l", "m", "n", "p", "qu", "r", "s", "t", "th", "v", "z")
_ENDINGS = ("l", "n", "r", "s", "th", "m", "nd", "sk", "v", "")
_INVENTED = re.compile(f"(({'|'.join(_ONSETS)})[aeiou]){{3}}({'|'.join(_ENDINGS)})")

# Their facts say what they are, as in "belongs to the family Lagafim".
_BARE = {
    *("country", "continent", "language", "sport", "discipline", "genre", "occupation", "field", "family"),
    *("time zone", NEUTRAL_NOUN),
}
# Any other kind is called as in "Lagafim Museum".
FORMS = {
    "character": ("Captain {}", "Inspector {}"),
    "place": ("{} Cross", "{} Point"),
    "station": ("{} Station", "{} Junction"),
    "city": ("Port {}", "New {}", "{} Town"),
    "region": ("Upper {}", "North {}", "the {} Region"),
    "river": ("the {} River",),
    "body of water": ("Lake {}",),
    "route": ("the {} Route", "the {} Link"),
    "road network": ("{} Highways",),
    "power system": ("{} Current",),
    "organisation": ("the {} Association", "the {} Federation"),
    "company": ("{} Holdings", "the {} Corporation"),
    "publisher": ("{} Publishing",),
    "record label": ("{} Records",),
    "network": ("{} Broadcasting",),
    "institution": ("{} College", "the {} Institute"),
    "political party": ("the {} Party",),
    "armed force": ("the {} Guard", "the {} Legion"),
    "team": ("Team {}", "Club {}"),
    "team season": ("the {} Campaign",),
    "league": ("the {} League",),
    "competition": ("the {} Championship",),
    "event": ("the {} Tournament", "the {} Open"),
    "race": ("the {} Classic", "the {} Challenge"),
    "election": ("the {} Election",),
    "position": ("the {} Governorship", "the {} Presidency"),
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
    "distribution medium": ("{} Disc", "{} Cartridge"),
    "category": ("the {} Class",),
    "religion": ("the {} Faith",),
    "platform": ("the {} Console",),
    "game mode": ("{} Mode",),
    "aspect ratio": ("{} Widescreen",),
    "medical condition": ("{} Fever", "{} Syndrome"),
}


def choose(entities: Iterable[str], draft: Draft) -> dict[str, str] | None:
    """Each entity's name, as it stands inside a sentence. None if two happen to be the same.

    What can be an answer is one word, so that there is one way to write it.
    """
    bare = _BARE | {draft.kinds[fact[2]] for fact in draft.derived if fact[:2] in draft.queries}

    def invented(kind: str) -> str:
        word = invent(draft.rng)
        if kind == "person":
            return f"{word} {invent(draft.rng)}"
        if kind in bare:
            return word
        return draft.rng.choice(FORMS[kind]).format(word) if kind in FORMS else f"{word} {kind.title()}"

    names = {entity: invented(draft.kinds[entity]) for entity in entities}
    return names if len(set(names.values())) == len(names) else None


def invent(rng: Random) -> str:
    """A word that can be pronounced, and means nothing."""
    syllables = (rng.choice(_ONSETS) + rng.choice("aeiou") for _ in range(3))
    return ("".join(syllables).replace("quu", "qua") + rng.choice(_ENDINGS)).capitalize()


def reinvent(name: str, rng: Random) -> str:
    """Another invented name of the same form."""
    return " ".join(invent(rng) if _INVENTED.fullmatch(word.lower()) else word for word in name.split())
