"""Importing scenarios: the shipped seeds, and users' own."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from curate.core.context import Context
from curate.core.family import Importer, ImportTerms, Job, Proposer
from curate.core.items import Item, Provenance, Rejected
from curate.core.options import Options
from curate.errors import InputError
from curate.families.logicbench.contents import SCENARIO
from curate.families.logicbench.scenario_files import YAML_SUFFIXES, read_drafts, scenario_of
from curate.families.logicbench.verifier import objections
from curate.files.shipped import shipped
from curate.files.streams import peeking, suffix
from curate.files.tables import read_table

_OF_PROBLEMS = ("premises", "conclusion", "question", "options")


def seed_items() -> list[Item[Any]]:
    """The fifty shipped scenarios."""
    return [
        Item(SCENARIO, scenario_of(draft), Provenance("model", {"file": path.name, "row": draft.row}))
        for path in sorted(shipped("releases", "sources", "logicbench-seeds").glob("*.yaml"))
        for draft in read_drafts(path)
    ]


class Seeds(Proposer[Options]):
    """Take the fifty shipped seed scenarios, which a model wrote."""

    kind = SCENARIO

    def plan(self, options: Options, context: Context) -> Iterator[Job]:
        items = seed_items()
        return map(Job, sorted(items, key=lambda item: item.origin.source["row"]))  # a smaller count has every domain


class Scenarios(Importer[ImportTerms]):
    """Import your own scenarios from YAML, JSONL or a spreadsheet."""

    kind = SCENARIO
    options = ImportTerms

    def recognises(self, path: Path) -> bool:
        """Not problems that lack a column, every row of which it would refuse for the wrong reason."""
        if suffix(path) in YAML_SUFFIXES:
            return True
        with peeking():
            first = next(read_table(path, optional=(*_OF_PROBLEMS, "part")), None)
            return not first or "part" in first.values or not first.values.keys() & _OF_PROBLEMS
        return True

    def plan(self, options: ImportTerms, context: Context) -> Iterator[Job]:
        for path in options.files:
            if not (drafts := list(read_drafts(path))):
                raise InputError(f"{path} has no scenarios.")
            yield from (Job((path.name, draft)) for draft in drafts)

    async def make(self, job: Job, options: ImportTerms, context: Context) -> Sequence[Item[Any] | Rejected]:
        name, draft = job.data
        source = {"file": name, "row": draft.row}
        values = draft.values if isinstance(draft.values, dict) else {}
        try:
            scenario = scenario_of(draft)
        except InputError as error:
            return [Rejected(str(error), values, source)]
        if draft.rows and (found := await context.compute(objections, scenario)):
            rows = [draft.rows.get((objection.part, objection.number), draft.row) for objection in found]
            others = (f"row {row}: {objection}" for row, objection in zip(rows[1:], found[1:], strict=True))
            return [Rejected("; ".join([str(found[0]), *others]), values, source | {"row": rows[0]}, "check")]
        origin = Provenance("model" if draft.by_model else "imported", source, options.license, options.credit)
        return [Item(SCENARIO, scenario, origin)]
