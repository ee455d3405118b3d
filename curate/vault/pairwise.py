"""The ablation without transitive checking. Unlike a real vault, this one can become inconsistent."""

from collections.abc import Callable, Mapping

from curate.logic.fol import Formula, Theory
from curate.vault.checking import Checker
from curate.vault.vault import Vault


class _PairwiseChecker(Checker):
    def __init__(self, is_fixed: Callable[[int], bool]) -> None:
        super().__init__()
        self._is_fixed = is_fixed

    def admit(self, new: Mapping[int, Formula]) -> list[int] | None:
        formulas = {**self._held.formulas, **new}
        ids, theory = list(formulas), Theory(list(formulas.values()), distinct_names=True)
        always = [place for place, id in enumerate(ids) if id in new or self._is_fixed(id)]
        for other in [[], *([place] for place in range(len(ids)) if place not in always)]:
            if core := theory.unsat_core([*always, *other]):
                return [ids[place] for place in core]
        for id, formula in new.items():
            self._held.add(id, formula)
        return None


class PairwiseVault(Vault):
    """Holds a new statement against one earlier belief at a time, together with the fixed ones. In memory only."""

    def __init__(self) -> None:
        super().__init__()

    def _new_checker(self) -> Checker:
        return _PairwiseChecker(lambda id: self._held[id].fixed)
