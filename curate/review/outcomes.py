"""Putting items under review, and bringing the workspace into line with the votes as they now stand."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from curate.core import registry
from curate.core.items import Entry
from curate.errors import unknown
from curate.progress import log
from curate.review.ballots import Ballot, ballots
from curate.review.layouts import form_of, layout_for, questions
from curate.review.ledger import Case, Ledger, lot
from curate.workspace.verdicts import Policy, State, Verdict, decide

STAGE = "review"
_MOST_ROUNDS = 10
_MOST_NAMED = 10


def enrol(ledger: Ledger, ids: Iterable[str], policy: Policy, *, keep_settings: bool = False) -> list[str]:
    """Open a case for the last edit of each item, or of each in the policy's sample, and return those items' ids.

    The sample is drawn from rejected items too: leaving them out would hide errors. With `keep_settings`, an item
    that has a case keeps those of its settings that `policy` does not state.
    """
    workspace = ledger.workspace
    lineages: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    live = set()
    query = """SELECT id, kind, items.key, status FROM items
               WHERE id IN (SELECT value FROM json_each(?)) AND check_status != 'failed' ORDER BY id"""
    for id, kind, key, status in workspace.db.execute(query, (json.dumps(list(ids)),)):
        lineages[kind][key].append(id)
        if status == "live":
            live.add(id)
    chosen = {
        kind: [id for key in sorted(keys, key=lot)[: policy.sample] for id in keys[key]]
        for kind, keys in lineages.items()
    }
    _check_veto(policy, [workspace.get(own[0]) for own in chosen.values()])
    for kind, own in chosen.items():
        full = policy.completed(form_of(kind))
        stated, stored = {name: getattr(full, name) for name in policy.model_fields_set}, _stored(full)
        for id in own:
            status, last = ("live", id) if id in live else workspace.standing(id)
            for case in filter(None, map(ledger.cases.get, (id, last))):
                settings = _stored(case.rules.model_copy(update=stated)) if keep_settings else stored
                if settings != case.policy:
                    ledger.save(replace(case, policy=settings))
            if status == "live" and last not in ledger.cases:
                ledger.save(Case(last, kind, stored))
    return [id for own in chosen.values() for id in own]


def _stored(policy: Policy) -> str:
    return policy.model_dump_json(exclude={"known"}, exclude_defaults=True)


def _check_veto(policy: Policy, examples: list[Entry]) -> None:
    offered = {"any", "none"}
    for entry in examples:
        layout = layout_for(form_of(entry.item.kind), entry.item.content)
        offered |= {choice for choices in questions(layout).values() for choice in choices}
    for choice in (policy.veto or ()) if examples else ():
        if choice.casefold() not in map(str.casefold, offered):
            raise unknown("choice to veto with named", choice, offered)


def current(ledger: Ledger, ids: Iterable[str]) -> list[Case]:
    """The cases of these items' last edits, once each."""
    found, live = {}, ledger.live()
    for id in ids:
        if case := ledger.cases.get(id if id in live else ledger.workspace.standing(id)[1]):
            found[case.item] = case
    return list(found.values())


@dataclass(frozen=True)
class Overturned:
    item: str
    before: State
    now: State


def apply_verdicts(ledger: Ledger) -> list[Overturned]:
    """Decide every case afresh. A verdict whose votes have changed is undone, with the edits that followed from it.

    It warns of the earlier verdicts that no longer stand, and returns them.
    """
    votes = ballots(ledger)
    decided = [case for case in ledger.cases.values() if case.state not in ("waiting", "disputed", "closed")]
    with ledger.workspace.transaction():
        for _ in range(_MOST_ROUNDS):  # an edit opens a case, or changes one, that the next round decides
            untouched = {id for id in ledger.live() if ledger.cases[id].state == "waiting" and id not in votes}
            moved = [id for id, case in ledger.cases.items() if case.parent or id not in untouched]
            if not sum(_apply(ledger, ledger.cases[id], votes[id]) for id in moved):
                break
    overturned = [
        Overturned(old.item, old.state, new.state)
        for old in decided
        if ((new := ledger.cases[old.item]).state, new.edit) != (old.state, old.edit)
    ]
    if overturned:
        named = [f"  {each.item}: was {each.before}, now {each.now}" for each in overturned[:_MOST_NAMED]]
        more = ["  ..."] if len(overturned) > _MOST_NAMED else []
        log.warning("\n".join([f"Earlier verdicts that have changed: {len(overturned):,}.", *named, *more]))
    return overturned


def _apply(ledger: Ledger, case: Case, ballot: Ballot) -> bool:
    """Returns whether an edit was made or undone."""
    workspace = ledger.workspace
    status, replaced_by, accepted_by, rejected_elsewhere = workspace.db.execute(
        """SELECT status, replaced_by, accepted_by, EXISTS (SELECT 1 FROM rejections WHERE item = ?1 AND stage != ?2)
           FROM items WHERE id = ?1""",
        (case.item, STAGE),
    ).fetchone()
    applied = case.edit if replaced_by == case.edit else None
    verdict = _verdict(ledger, case, ballot)
    overtaken = rejected_elsewhere or status == "withdrawn" or replaced_by != applied
    if overtaken and (verdict.state in ("waiting", "disputed") or verdict.edit not in (None, applied)):
        verdict = Verdict("closed")
    if applied and applied != verdict.edit:
        workspace.undo_edit(case.item)
    if verdict.edit and verdict.edit != applied:
        verdict = _edit(ledger, case, verdict.edit, ballot)
    ruled_by = "" if verdict.state == "disputed" else ballot.judge
    new = replace(case, state=verdict.state, reason=verdict.reason, edit=verdict.edit, ruled_by=ruled_by)
    if new != case:
        if verdict.state in ("rejected", "vetoed"):
            workspace.reject(case.item, STAGE, verdict.reason)
        else:
            workspace.restore(case.item, STAGE)
        ledger.save(new)
    if (people := ballot.accepted_by() if verdict.state == "accepted" else 0) != accepted_by:
        workspace.set_accepted(case.item, people)
    return verdict.edit != applied


def _verdict(ledger: Ledger, case: Case, ballot: Ballot) -> Verdict:
    if case.parent and ledger.cases[case.parent].edit != case.item:
        return Verdict("rejected", "edit withdrawn: the answer that made it no longer stands")
    gold = form_of(case.kind).gold(ledger.item(case.item).content) if len(ballot.votes) > 1 else {}
    votes = [ballot.votes[name] for name in sorted(ballot.votes)]
    return decide(votes, ballot.ruling, case.rules, gold)


def _edit(ledger: Ledger, case: Case, edit: str, ballot: Ballot) -> Verdict:
    workspace = ledger.workspace
    is_new = edit not in workspace
    if not is_new and workspace.standing(edit)[1] == case.item:
        return Verdict("disputed", "The edit goes back to a version that another reviewer changed.")
    own = ledger.cases.get(edit)
    if own and own.parent == case.item:
        workspace.restore(edit, STAGE)
        ledger.save(replace(own, state="waiting", reason=""))
    content = registry.kind(case.kind).model.model_validate_json(ballot.edits[edit])
    made = workspace.edit(case.item, content, STAGE)
    if made.status == "rejected":
        return Verdict("disputed", f"The edit cannot be used: {made.reason}.")
    if own is None:
        ledger.save(Case(made.item.id, case.kind, case.policy, parent=case.item if is_new else None))
    return Verdict("edited", edit=made.item.id)
