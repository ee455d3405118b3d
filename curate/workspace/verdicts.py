"""Review policies, and how they turn people's votes into a verdict."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self

from pydantic import Field

from curate.core.forms import Form
from curate.core.options import InputFile, Options

State = Literal["waiting", "disputed", "accepted", "edited", "rejected", "vetoed", "closed"]
"""`closed`: the item was rejected, edited or withdrawn by something else before review had decided."""


class Policy(Options):
    """Who reviews an item, and what decides it."""

    reviewers: int | None = Field(None, ge=1, description="People per item. Default: the form's.")
    veto: tuple[str, ...] | None = Field(
        None,
        description="Choices that reject an item at once; 'any' for every rejection, or 'none'. Default: the form's.",
    )
    majority: bool = Field(False, description="Let a majority decide, so that only ties go to adjudication.")
    sample: int | None = Field(None, ge=1, description="Spot-check only a random sample of this many items.")
    blind: bool = Field(True, description="Hide gold answers from reviewers.")
    team: tuple[str, ...] = Field((), description="The reviewers' e-mail addresses. Default: every other account.")
    adjudicators: tuple[str, ...] = Field((), description="Whose rulings settle disputes. Default: anyone's.")
    qualified: bool = Field(False, description="Deal only to people who have passed the qualification test.")
    known_share: float = Field(0, ge=0, le=1, description="Known items to mix in, as a share of the real ones.")
    known: InputFile | None = Field(None, description="A file of known items, in place of the form's.")

    def completed(self, form: Form[Any]) -> Self:
        """With the form's defaults filled in, and addresses as Label Studio stores them."""
        return self.model_copy(
            update={
                "reviewers": self.reviewers or form.reviewers,
                "veto": form.veto if self.veto is None else self.veto,
                "team": tuple(email.lower() for email in self.team),
                "adjudicators": tuple(email.lower() for email in self.adjudicators),
            }
        )


@dataclass(frozen=True)
class Vote:
    """One person's last word on an item."""

    reviewer: str
    accepts: bool
    choices: Mapping[str, str]
    reason: str = ""
    edit: str | None = None
    """The id of the item that their edit makes."""


@dataclass(frozen=True)
class Verdict:
    state: State
    reason: str = ""
    edit: str | None = None


def decide(votes: Sequence[Vote], ruling: Vote | None, policy: Policy, gold: Mapping[str, str]) -> Verdict:
    """The verdict on an item, from one vote per reviewer and an adjudicator's ruling, under a completed policy."""
    if ruling:
        if not ruling.accepts:
            return Verdict("rejected", _because("rejected in adjudication", [ruling]))
        return Verdict("edited" if ruling.edit else "accepted", edit=ruling.edit)
    veto = {choice.casefold() for choice in policy.veto or ()}
    for vote in votes:
        chosen = [choice for choice in vote.choices.values() if choice.casefold() in veto]
        if chosen or ("any" in veto and not vote.accepts):
            return Verdict("vetoed", _because(f"vetoed as {chosen[0]}" if chosen else "vetoed", [vote]))
    if len(votes) < (policy.reviewers or 1):
        return Verdict("waiting")
    against = [vote for vote in votes if not vote.accepts]
    enough = len(votes) // 2 + 1 if policy.majority else len(votes)
    if len(against) >= enough:
        return Verdict("rejected", _because("rejected by reviewers", against))
    if len(votes) - len(against) < enough:
        return Verdict("disputed", "The reviewers disagree.")
    edits = {vote.edit for vote in votes if vote.accepts and vote.edit}
    if len(edits) > 1:
        return Verdict("disputed", "The reviewers made different edits.")
    if edits:
        return Verdict("edited", edit=edits.pop())
    for name, right in gold.items():
        given = {vote.choices.get(name, right) for vote in votes}
        if len(votes) > 1 and len(given) == 1 and right not in given:
            return Verdict("disputed", f"Every reviewer gave the same wrong {name.replace('_', ' ')}.")
    return Verdict("accepted")


def _because(cause: str, votes: Sequence[Vote]) -> str:
    reasons = " / ".join(vote.reason for vote in votes if vote.reason)
    return f"{cause}: {reasons}" if reasons else cause
