"""The predicates, functions and names in use, so that later claims are translated with the same ones."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Self

from curate.logic.fol import formulas as f

_MOST_SHOWN = 120
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")


def _key(symbol: f.Symbol) -> tuple[type, str, int]:
    return type(symbol), symbol.name.replace("_", "").casefold(), len(f.children(symbol))


def _stems(text: str) -> set[str]:
    return {word.lower()[:4] for word in _WORD.findall(text)}


class Ontology:
    def __init__(self) -> None:
        self._names: dict[tuple[type, str, int], str] = {}

    def note(self, formulas: Iterable[f.Formula]) -> None:
        for symbol in f.symbols(*formulas):
            self._names.setdefault(_key(symbol), symbol.name)

    def copy(self) -> Self:
        other = type(self)()
        other._names = dict(self._names)
        return other

    def aligned(self, node: f.Formula) -> f.Formula:
        """With each symbol spelled as it was first: `can_fly` becomes `CanFly` if that is known."""
        bound = {part.variable for part in f.walk(node) if isinstance(part, f.ForAll | f.Exists)}

        def respelled(part: Any) -> Any:
            # A constant that took a variable's name would become that variable.
            if isinstance(part, f.Symbol) and (name := self._names.get(_key(part), part.name)) not in bound:
                part = replace(part, name=name)
            return f.map_children(part, respelled)

        aligned: f.Formula = respelled(node)
        return aligned

    def symbols(self, about: str) -> list[str]:
        """Symbols with their places, as `Likes(_, _)`. Of very many, those that share most words with `about`."""
        keys, wanted = list(self._names), _stems(about)
        if len(keys) > _MOST_SHOWN:
            keys = sorted(keys, key=lambda key: -len(wanted & _stems(self._names[key])))[:_MOST_SHOWN]
        return [self._names[key] + (f"({', '.join('_' * key[2])})" if key[2] else "") for key in keys]
