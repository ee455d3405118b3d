"""What an explanation cites, in symbols. `prover` writes it, and `proof_check` checks it."""

from typing import NamedTuple

from pydantic import BaseModel, ConfigDict

from curate.logic.mln.model import Fact, KnowledgeBase


class Instance(NamedTuple):
    """A rule with entities for its variables."""

    rule: int
    """Its place among the rules, from 0."""
    entities: tuple[str, ...]
    """For x, y and z. A broken existential rule has no y."""

    def facts(self, kb: KnowledgeBase) -> list[Fact]:
        """The rule's atoms, filled in: the body and then the head, or the body alone where there is no y."""
        rule = kb.rules[self.rule].parsed
        whole = len(self.entities) == len(rule.variables)
        entity = dict(zip(rule.variables if whole else "xz", self.entities, strict=True))
        return [(entity[s], relation, entity[o]) for relation, s, o in (rule.atoms if whole else rule.body)]


class Step(NamedTuple):
    """An instance that derives one of its facts from the others."""

    instance: Instance
    gives: int
    """The place of that fact among the instance's."""

    def parts(self, kb: KnowledgeBase) -> tuple[list[Fact], Fact]:
        """The premises, and the conclusion."""
        facts = self.instance.facts(kb)
        conclusion = facts.pop(self.gives)
        return facts, conclusion


class World(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    accepted: tuple[Fact, ...]
    """The candidates that it accepts, sorted."""
    broken: tuple[Instance, ...]
    """Every instance that it breaks, sorted."""
    cost: float

    def answers(self, kb: KnowledgeBase) -> tuple[str, ...]:
        return tuple(fact[2] for fact in (*kb.facts, *self.accepted) if fact[:2] == kb.query)


class Proof(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    steps: tuple[Step, ...] = ()
    """The arguments. Each rests on given facts and on earlier steps."""
    worlds: tuple[World, ...]
    """Cheapest first. For a query, the cheapest with each answer and with none. For a rectification, the cheapest
    after the edits, and then before them unless that breaks a constraint."""
    single_edits: tuple[tuple[Fact, float | None], ...] = ()
    """For a rectification: each allowed edit, sorted, and the least cost with it alone. None breaks a constraint."""
