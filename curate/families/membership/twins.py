"""A set's private twin: the same set, spelled in other letters and digits."""

from random import Random

from curate.families.membership.contents import ElementSet

_ALIKE = ("aeiou", "bcdfghjklmnpqrstvwxyz", "123456789")


def twin_of(content: ElementSet, random: Random) -> ElementSet:
    """One cipher serves the whole set, so lengths stay, and so does which element is inside which.

    The words lose their meaning, and the twin keeps its original's `type` only so that their strata match.
    """
    others = sorted({letter for element in content.mentioned for letter in element.lower() if _is_letter(letter)})
    cipher: dict[str, str] = {}
    for alike in (*_ALIKE, [letter for letter in others if not letter.isascii()]):
        circle = random.sample(alike, len(alike))
        cipher |= zip(circle, [*circle[1:], *circle[:1]], strict=True)
    table = str.maketrans(cipher | {old.upper(): new.upper() for old, new in cipher.items() if _is_letter(old)})
    return content.model_copy(
        update={
            "elements": tuple(element.translate(table) for element in content.elements),
            "intruder": content.intruder and content.intruder.translate(table),
            "connection": None,
        }
    )


def _is_letter(letter: str) -> bool:
    """Not `ß`, whose capital is two letters."""
    return letter.isalpha() and len(letter.upper()) == 1
