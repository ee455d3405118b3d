"""Items, where they came from, and what checking them found."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict

from curate.files.canonical import digest

Row = dict[str, Any]
Author = Literal["template", "model", "imported", "reviewer"]
Split = Literal["dev", "test", "train"]


class Content(BaseModel):
    """Base of every item's content. All of it is hashed into the id, so measures and sources stay outside."""

    model_config = ConfigDict(frozen=True, extra="forbid")


C = TypeVar("C", bound=Content)


@dataclass(frozen=True)
class Provenance:
    """Where an item came from. It holds no path, key or clock time, since parts of it reach releases."""

    text_by: Author = "template"
    source: Mapping[str, Any] = field(default_factory=dict)
    """A graph's `source`, or `{"file": name, "row": number}`."""
    license: str | None = None
    """The SPDX id of imported material's licence, or `unknown`. None for the author's own."""
    credit: str | None = None
    model: str | None = None
    calls: tuple[str, ...] = ()
    measures: Mapping[str, Any] = field(default_factory=dict)
    """What can change while the item stays the same, such as a rule's support and examples."""

    # The stage fills in the rest.
    proposer: str = ""
    settings: Mapping[str, Any] = field(default_factory=dict)
    seed: int | None = None

    @property
    def file(self) -> str | None:
        """The name of the file that it was imported from, if it was."""
        return self.source.get("file")


@dataclass(frozen=True)
class Item(Generic[C]):
    kind: str
    """`family.kind`, such as `iknow.rule`."""
    content: C
    origin: Provenance = Provenance()
    uses: tuple[str, ...] = ()
    """The ids of the items that it is made from. It is withdrawn when one of them is rejected or edited."""
    replaces: str | None = None
    """The id of the item that it is an edit of."""
    split: Split | None = None
    """Set by a proposer that keeps splits apart itself. Otherwise the release splits by `Kind.group`."""

    @cached_property
    def id(self) -> str:
        return digest(self.kind, self.content.model_dump(mode="json"))[:20]


@dataclass(frozen=True)
class Check:
    """What a verifier found. Write a reason as `cause` or `cause: detail`; funnels count by the cause."""

    status: Literal["proved", "well_formed", "failed"]
    reason: str = ""

    @classmethod
    def proved(cls, reason: str = "") -> "Check":
        """A solver or a graph derived the label."""
        return cls("proved", reason)

    @classmethod
    def well_formed(cls, reason: str = "") -> "Check":
        """Nothing is wrong that code can see, but only people can judge the item."""
        return cls("well_formed", reason)

    @classmethod
    def failed(cls, reason: str) -> "Check":
        return cls("failed", reason)


@dataclass(frozen=True)
class Rejected:
    """Something that a proposer gave up on. Write the reason as `cause` or `cause: detail`."""

    reason: str
    draft: Mapping[str, Any] = field(default_factory=dict)
    """Whatever there was of it, as JSON."""
    source: Mapping[str, Any] = field(default_factory=dict)
    stage: str = "propose"


@dataclass(frozen=True)
class Entry:
    """An item as the workspace holds it."""

    item: Item[Any]
    key: str
    """The id of its first ancestor, which edits keep."""
    check: Check
    status: Literal["live", "rejected", "replaced", "withdrawn"]
    stage: str = ""
    """For a rejected item, who rejected it: `check`, `review` or `user`."""
    reason: str = ""
    accepted_by: int = 0
    """How many people accepted it, once its review is decided."""
