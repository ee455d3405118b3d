"""Deciding whether new formulas fit those that are held. Different names always mean different things."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from curate.logic.fol import Formula, Undecided, satisfiable, unsat_core
from curate.logic.fol.formulas import Comparison, walk
from curate.logic.fol.solver import EFFORT
from curate.vault.clauses import clauses_of
from curate.vault.linking import Links
from curate.vault.witness import TooMuchWork, Witness

_EFFORT_PER_FORMULA = 20_000


class Checker:
    """Holds formulas by id. The witness vouches for most, and Z3 for the others and all that is linked to them."""

    def __init__(self) -> None:
        self._held = Links()
        self._witness = Witness()
        self._unwitnessed: set[int] = set()
        self._proved: dict[int, Formula] = {}  # the last part that Z3 found satisfiable

    def admit(self, new: Mapping[int, Formula]) -> list[int] | None:
        """Take the formulas in if they fit, and otherwise return the ids of a minimal core. Raises `Undecided`."""
        suspects = self.assume(new)
        fits = False
        try:
            core = self._core(suspects) if self._unwitnessed else None
            fits = core is None
            return core
        finally:
            if not fits:
                self.remove(new)

    def assume(self, new: Mapping[int, Formula]) -> set[int]:
        """Take the formulas in unchecked. Returns the ids of some that the witness could not fit together."""
        suspects: set[int] = set()
        for id, formula in new.items():
            self._held.add(id, formula)
            self._unwitnessed.add(id)
            with suppress(TooMuchWork):
                if (clauses := clauses_of(formula, id)) is not None:
                    if (owners := self._witness.add(clauses)) is None:
                        self._unwitnessed.remove(id)
                    suspects = suspects or owners or set()
        return suspects & self._held.formulas.keys()

    def remove(self, ids: Iterable[int]) -> None:
        for id in ids:
            self._held.remove(id)
            self._witness.remove(id)
            self._unwitnessed.discard(id)

    def _core(self, suspects: set[int]) -> list[int] | None:
        # Elsewhere a name may be used as a number, which frees it to equal another.
        others_matter = len(self._unwitnessed) > 1 and any(
            isinstance(node, Comparison) for node in walk(*(self._held.formulas[id] for id in suspects))
        )
        if suspects and not others_matter:
            with suppress(Undecided):
                if core := self._core_among(suspects):
                    return core
        part = self._held.part(self._unwitnessed)
        if part == self._proved or satisfiable(list(part.values()), distinct_names=True, effort=_effort(len(part))):
            self._proved = part
            return None
        return self._core_among(part)

    def _core_among(self, among: Iterable[int]) -> list[int] | None:
        ids = sorted(among)
        core = unsat_core([self._held.formulas[id] for id in ids], distinct_names=True, effort=_effort(len(ids)))
        return None if core is None else [ids[place] for place in core]


def _effort(formulas: int) -> int:
    return EFFORT + _EFFORT_PER_FORMULA * formulas
