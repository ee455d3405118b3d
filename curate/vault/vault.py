"""The vault: a set of beliefs that is never inconsistent, with the three AGM operations on it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

from curate.errors import InputError
from curate.logic.fol import Formula, Undecided, negate, parse_formula, print_formula
from curate.logic.fol.formulas import is_numeric, walk
from curate.logic.fol.parser import parse_printed
from curate.vault.beliefs import Belief, Change
from curate.vault.checking import Checker
from curate.vault.ontology import Ontology
from curate.vault.storage import Storage

Statement = Belief | Formula | str


def _as_belief(statement: Statement) -> Belief:
    if isinstance(statement, str):
        return Belief(parse_formula(statement))
    belief = statement if isinstance(statement, Belief) else Belief(statement)
    # A tree made in code must be one that can be stored and read again.
    return replace(belief, formula=parse_printed(print_formula(belief.formula)))


def _entrenchment(belief: Belief) -> tuple[float, int]:
    return belief.confidence, belief.id


class Vault:
    """Beliefs in a file that processes can share, or without a path in memory. Each operation is all or nothing."""

    def __init__(self, path: Path | str | None = None) -> None:
        self._storage = Storage(Path(path) if path else None)
        self._forget()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._storage.db.close()

    @property
    def beliefs(self) -> list[Belief]:
        """Oldest first."""
        self._transact(lambda: Change("done"))
        return [self._held[id] for id in sorted(self._held)]

    @property
    def ontology(self) -> Ontology:
        self._transact(lambda: Change("done"))
        return self._ontology

    def expand(self, *statements: Statement) -> Change:
        """Add the statements if they fit. Otherwise add none, and give a minimal core."""
        return self._transact(lambda: self._expand(self._numbered(statements)))

    def contract(self, statement: Statement) -> Change:
        """Give up enough beliefs, with their dependents, that the statement no longer follows.

        It is a conflict if the statement is a tautology, or follows from fixed beliefs.
        """
        return self._transact(lambda: self._make_room(self._numbered([negate(_as_belief(statement).formula)])))

    def revise(self, *statements: Statement) -> Change:
        """By the Levi identity: contract by the negation of the statements, and then expand by them."""

        def revise() -> Change:
            new = self._numbered(statements)
            room = self._make_room(new)
            if room.status != "done":
                return room
            kept = {id: replace(b, premises=tuple(p for p in b.premises if p in self._held)) for id, b in new.items()}
            if (change := self._expand(kept)).status != "done":
                self._put_back(room.removed)
                return change
            return replace(change, removed=room.removed)

        return self._transact(revise)

    def retract(self, *beliefs: Belief) -> Change:
        """Give up these very beliefs, with their dependents. What they said may still follow from others."""

        def retract() -> Change:
            return self._settled([gone for b in beliefs for gone in self._drop(self._with_dependents(b.id))])

        return self._transact(retract)

    def support(self, statement: Statement) -> list[Belief] | None:
        """A minimal set of beliefs from which the statement follows. None if it does not, or if the solver gives up."""
        found = self._transact(lambda: self._try(self._numbered([negate(_as_belief(statement).formula)])))
        return [belief for belief in found.core if belief.id] if found.status == "conflict" else None

    def _new_checker(self) -> Checker:
        return Checker()

    def _forget(self) -> None:
        """Drop what is in memory. The next operation reads it from storage again."""
        self._held: dict[int, Belief] = {}
        self._dependents: defaultdict[int, list[int]] = defaultdict(list)
        self._checker, self._ontology = self._new_checker(), Ontology()
        self._storage.rewind()

    def _transact(self, operation: Callable[[], Change]) -> Change:
        """Run an operation on the latest beliefs, with other processes kept out, and store its change."""
        db = self._storage.db
        try:
            with db:
                db.execute("BEGIN IMMEDIATE")
                retracted, added = self._storage.news()
                self._drop(id for id in retracted if id in self._held)
                self._put_back(added)
                change = operation()
                self._storage.write(change.added, change.removed)
        except BaseException as error:
            if not isinstance(error, InputError):  # bad input is refused before anything changes
                self._forget()
            raise
        return change

    def _numbered(self, statements: Sequence[Statement]) -> dict[int, Belief]:
        beliefs = [_as_belief(statement) for statement in statements]
        if unknown := [id for belief in beliefs for id in belief.premises if id not in self._held]:
            raise InputError(f"A belief rests on belief {unknown[0]}, which the vault does not hold.")
        return {id: replace(belief, id=id) for id, belief in enumerate(beliefs, self._storage.last_id + 1)}

    def _hold(self, beliefs: Iterable[Belief]) -> None:
        for belief in beliefs:
            self._held[belief.id] = belief
            self._ontology.note([belief.formula])
            for premise in belief.premises:
                self._dependents[premise].append(belief.id)

    def _put_back(self, beliefs: Sequence[Belief]) -> None:
        self._checker.assume({belief.id: belief.formula for belief in beliefs})
        self._hold(beliefs)

    def _drop(self, ids: Iterable[int]) -> list[Belief]:
        dropped = [self._held.pop(id) for id in ids]
        self._checker.remove(belief.id for belief in dropped)
        return dropped

    def _admit(self, new: Mapping[int, Belief]) -> Change:
        try:
            core = self._checker.admit({id: belief.formula for id, belief in new.items()})
        except Undecided:
            return Change("undecided")
        if core is None:
            return Change("done")
        return Change("conflict", core=tuple(replace(new[id], id=0) if id in new else self._held[id] for id in core))

    def _expand(self, new: Mapping[int, Belief]) -> Change:
        if (change := self._admit(new)).status != "done":
            return change
        self._hold(new.values())
        return Change("done", added=tuple(new.values()))

    def _try(self, new: Mapping[int, Belief]) -> Change:
        change = self._admit(new)
        self._checker.remove(new)
        return change

    def _with_dependents(self, id: int) -> list[int]:
        found: set[int] = set()
        waiting = [id]
        while waiting:
            if (next_ := waiting.pop()) in self._held and next_ not in found:
                found.add(next_)
                waiting += self._dependents.get(next_, ())
        return sorted(found)

    def _can_go(self, belief: Belief) -> bool:
        return bool(belief.id) and not any(self._held[id].fixed for id in self._with_dependents(belief.id))

    def _make_room(self, new: Mapping[int, Belief]) -> Change:
        """Cut the weakest belief out of each core until `new` fits, then take back what a later cut made needless."""
        cut: list[Belief] = []
        while (change := self._try(new)).status == "conflict":
            if not (candidates := list(filter(self._can_go, change.core))):
                break
            cut += self._drop(self._with_dependents(min(candidates, key=_entrenchment).id))
        if change.status != "done":
            self._put_back(cut)
            return change
        return self._settled(self._take_back(cut, new))

    def _settled(self, cut: Sequence[Belief]) -> Change:
        # A name that is no longer used as a number becomes distinct from the others, which can be a new conflict.
        if any(map(is_numeric, walk(*(belief.formula for belief in cut)))) and (left := self._try({})).status != "done":
            self._put_back(cut)
            return left
        return Change("done", removed=tuple(cut))

    def _take_back(self, cut: Sequence[Belief], new: Mapping[int, Belief]) -> list[Belief]:
        """Restore, strongest first, each belief that fits after all and still has its premises. Returns the rest."""
        out = {belief.id: belief for belief in sorted(cut, key=_entrenchment, reverse=True)}
        refused: set[int] = set()
        while ready := [b for id, b in out.items() if id not in refused and out.keys().isdisjoint(b.premises)]:
            if self._try({ready[0].id: ready[0], **new}).status == "done":
                self._put_back([out.pop(ready[0].id)])
            else:
                refused.add(ready[0].id)
        return [out[id] for id in sorted(out)]
