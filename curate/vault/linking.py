"""Which formulas can bear on which, so that Z3 need not see a whole vault for the sake of a few beliefs.

Take a part that has every formula with numbers, and shares with the rest no predicate, no function and no name that is
used as a number. If the part and the rest each have a model, so has the whole. The other names are distinct in both
models, and the smaller model can be filled up with copies of one of its things, until one can be laid on the other.
Only an equality with a variable for a side can tell a thing from its copy, so with one of those nothing is split off.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator

from curate.logic.fol import formulas as f

_Symbol = tuple[type, str, int]


def _symbols(formula: f.Formula) -> Iterator[_Symbol]:
    return ((type(symbol), symbol.name, len(f.children(symbol))) for symbol in f.symbols(formula))


def _may_limit_size(formula: f.Formula) -> bool:
    equalities = (node for node in f.walk(formula) if isinstance(node, f.Comparison) and not f.is_numeric(node))
    return any(isinstance(side, f.Variable) for node in equalities for side in f.children(node))


class Links:
    """Formulas by id, and by the symbols that they use."""

    def __init__(self) -> None:
        self.formulas: dict[int, f.Formula] = {}
        self._users: defaultdict[_Symbol, set[int]] = defaultdict(set)
        self._limiting: set[int] = set()

    def add(self, id: int, formula: f.Formula) -> None:
        self.formulas[id] = formula
        for symbol in _symbols(formula):
            self._users[symbol].add(id)
        if _may_limit_size(formula):
            self._limiting.add(id)

    def remove(self, id: int) -> None:
        if id in self.formulas:
            for symbol in _symbols(self.formulas.pop(id)):
                self._users[symbol].discard(id)
            self._limiting.discard(id)

    def part(self, seeds: Collection[int]) -> dict[int, f.Formula]:
        """The seeds, which must include every formula with numbers, and all that cannot be split off from them."""
        if self._limiting:
            return dict(self.formulas)
        numbers = f.names_of_numbers(*(self.formulas[id] for id in seeds))
        found, waiting, seen = set(seeds), list(seeds), set[_Symbol]()
        while waiting:
            for symbol in _symbols(self.formulas[waiting.pop()]):
                if symbol not in seen and (symbol[0] is not f.Constant or symbol[1] in numbers):
                    seen.add(symbol)
                    waiting += self._users[symbol] - found
                    found |= self._users[symbol]
        return {id: self.formulas[id] for id in sorted(found)}
