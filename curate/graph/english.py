"""The little English grammar that wordings need: articles and plurals."""

import re

PREPOSITIONS = frozenset(
    ["about", "after", "as", "at", "by", "for", "from", "in", "into", "of", "on", "to", "under", "with", "within"]
)

_IRREGULAR = {"person": "people", "human": "people", "child": "children", "man": "men", "woman": "women"}
_INVARIANT = frozenset(["series", "species", "aircraft", "headquarters", "people"])
_VOWEL_SOUND = re.compile(r"(?!uni|us[aeu]|uti|eu|one\b)[aeiou]|hour|hono|heir", re.IGNORECASE)

# The shapes of names that take "the".
_STARTS = r"United (States|Kingdom|Nations|Arab)|Order of|(Organi[sz]ation|Council|Group) (for|on) "
_WHOLE = "Netherlands|Philippines|Bahamas|Maldives|Gambia|Comoros|Americas|Caribbean|Papal States|Holy See"
_ENDS = (
    "Republic|Empire|Union|Federation|Confederation|Islands|Ocean|Sea|River|Channel|Party|Organi[sz]ation|Association|"
    "Council|Committee|Commission|Agency|Community|Academy|Society|Institute|Church|League|Army|Navy|Force|Corps|"
    "Museum|Gallery|Award|Prize|Medal|Cup|Olympics|Games|Championships?|Treaty|Convention|Group|Fund|Division|Line|"
    "Tour|Bank|Zone|War|Revolution|Company|Area|Regime|Initiative|Programme|Forum|Court|[Dd]ynasty|"
    "family|script|alphabet"
)
_BEFORE_FOR = "Award|Prize|Medal|Organi[sz]ation|Centre|Bank|Council|Agency|Commission"
_BEFORE_OF = (
    "Republic|Kingdom|Duchy|Principality|Electorate|County|Province|State|Commonwealth|Federation|Union|University|"
    "Institute|Academy|Society|Church|House|Battle|Siege|Treaty|Gulf|Bay|Sea|Strait|Isle|Museum|Gallery|Council|League|"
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
    return f"an {noun}" if _VOWEL_SOUND.match(noun) else f"a {noun}"


def definite(name: str) -> str:
    """The name as it stands inside a sentence: "the Netherlands", but "France".

    It goes by the name's shape alone, so keep it from the titles of works ("Empire of the Sun").
    """
    return f"the {name}" if _DEFINITE.match(name) and not _BARE.search(name) else name


def plural(noun: str) -> str:
    """The plural of a noun phrase: "cities", "sports teams", "bodies of water"."""
    words = noun.split(" ")
    head = next((at for at, word in enumerate(words[1:]) if word in PREPOSITIONS), len(words) - 1)
    word = words[head]
    if word in _IRREGULAR:
        word = _IRREGULAR[word]
    elif re.search(r"[^aeiou]y$", word):
        word = word[:-1] + "ies"
    elif word not in _INVARIANT:
        word += "es" if re.search(r"(s|x|z|sh|(?<!ar)ch)$", word) else "s"
    return " ".join([*words[:head], word, *words[head + 1 :]])
