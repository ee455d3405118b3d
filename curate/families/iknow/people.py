"""Parts of personal names, from which the names of nobody can be put together."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

# Model-written, and ordinary. A graph's own surnames are mostly those of one famous person or family.
_SURNAMES = """
    Abbott Acosta Ahlberg Almeida Amato Andrade Arnaud Ashby Baird Bakker Balogh Barlow Barone Beaumont Bellamy Benes
    Bergstrom Blanchard Bonner Borges Brandt Brennan Calder Cardoso Carmichael Carver Castell Chandler Colombo Conway
    Cordero Costello Crane Dalby Dekker Delgado Demir Donovan Dorn Dufour Duval Eastman Eckert Ekholm Ellery Esposito
    Farrow Favre Ferreira Fischer Fleury Fontaine Forde Fraser Fuentes Galloway Garnier Gentile Girard Goodwin Greco
    Haas Hale Halloran Hartmann Hayward Herrera Holm Horvath Huber Ibarra Ingram Irving Iversen Janssen Jarvis Jelinek
    Keane Keller Kendrick Kessler Kovac Kramer Lacroix Laine Langley Larsen Laurent Lindgren Lombardi Lowell Lucero
    Maddox Marchetti Marlow Medina Mercer Molnar Moreau Morland Navarro Nieminen Nolan Norcross Novak Nyberg Oakes
    Olsen Ortega Osborne Pagano Palmer Pavlik Pereira Perrin Prescott Quinlan Quiroga Radford Rainer Ramos Redding
    Renard Ricci Romano Rourke Salazar Sandberg Santoro Sawyer Seidel Serrano Sinclair Solberg Soto Stanton Sutter
    Talbot Tanner Teixeira Thorne Tiller Torres Ulrich Underwood Valdez Varga Vaughan Verhoef Vidal Vogel Walden Weber
    Wexler Whitaker Winslow Wolcott Yardley Yates Zamora Zeller Ziegler
"""
SURNAMES = _SURNAMES.split()

_TITLE = re.compile("Emperor|Empress|King|Queen|Prince|Princess|Pope|Saint|Lord|Lady|Sir|Count|Captain|Doctor|The")
_COMMON = 3  # bearers of a given name. With fewer it may be a word, as in "Invisible Woman"


def is_plain(name: str) -> bool:
    """Whether it is a given name and a surname. Gods, dukes and "Henry V" have other names."""
    words = name.split()
    are_names = all(word.istitle() and len(word) > 2 for word in words)
    return len(words) == 2 and are_names and not _TITLE.fullmatch(words[0])


@dataclass(frozen=True)
class People:
    names: frozenset[str]
    given_names: Mapping[int, str]
    """The common ones, by the place of each bearer among the entities."""

    @classmethod
    def of(cls, names: Mapping[int, str], linked: Iterable[tuple[int, int]]) -> Self:
        """`linked` has the two ends of each fact. A first word that linked people share is their family's name."""
        first = {place: name.split()[0] for place, name in names.items() if is_plain(name)}
        family_first = {
            place
            for one, other in linked
            if one != other and one in first and first[one] == first.get(other)
            for place in (one, other)
        }
        counts = Counter(word for place, word in first.items() if place not in family_first)
        return cls(frozenset(names.values()), {place: word for place, word in first.items() if counts[word] >= _COMMON})
