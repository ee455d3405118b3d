"""Judging premises and a conclusion, with the reason. This is `curate logic check`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from curate.errors import InputError
from curate.files.tables import Row, read_table
from curate.logic.fol import Formula, FormulaError, Undecided, entailment, negate, parse_formula, unsat_core
from curate.logic.fol.formulas import children, symbols
from curate.progress import progress

COLUMNS = ("premises", "conclusion", "premises-FOL", "conclusion-FOL", "label")
LABELS = {"true": "true", "false": "false", "unknown": "unknown", "uncertain": "unknown"}
_INCOMPLETE = "the row needs `premises` and a `conclusion`"


@dataclass(frozen=True)
class Judgement:
    verdict: str
    """`true`, `false`, `unknown`, `inconsistent`, `undecided` or `malformed`."""
    reason: str
    line: int = 0
    label: str | None = None
    """The file's own label, in the words of the verdicts."""


@dataclass(frozen=True)
class LogicReport:
    verdicts: list[str]
    counts: dict[str, int]
    labelled: int
    agreed: int
    rows: list[Judgement]


def check_logic(path: Path | str) -> LogicReport:
    """Judge each row of `premises` and `conclusion`. FOLIO's `premises-FOL` and `conclusion-FOL` win where present."""
    rows = []
    with progress("Checking") as advance:
        for row in read_table(Path(path), optional=COLUMNS):
            rows.append(_judge_row(row))
            advance(1)
    if not rows:
        raise InputError(f"{path} has no rows.")
    if all(row.reason == _INCOMPLETE for row in rows):
        raise InputError(f"{path}: no row has both `premises` and a `conclusion`.")
    verdicts = [row.verdict for row in rows]
    labelled = [row for row in rows if row.label]
    agreed = sum(row.label == row.verdict for row in labelled)
    return LogicReport(verdicts, dict(sorted(Counter(verdicts).items())), len(labelled), agreed, rows)


def _judge_row(row: Row) -> Judgement:
    premises, conclusion = (f"{name}-FOL" if row[f"{name}-FOL"] else name for name in COLUMNS[:2])
    if row.values.get(premises) is None or not row[conclusion]:
        verdict, reason = "malformed", _INCOMPLETE
    elif lacking := _lacking_formulas(row):
        verdict, reason = "malformed", lacking
    else:
        verdict, reason = judge([text for text in row.entries(premises) if text], row[conclusion])
    label = row["label"].lower()
    return Judgement(verdict, reason, row.line, LABELS.get(label, label) or None)


def _lacking_formulas(row: Row) -> str | None:
    """Where only one of the two has its `-FOL` column, the other's plain column is likely to be English."""
    for has, lacks in (COLUMNS[:2], COLUMNS[1::-1]):
        if row[f"{has}-FOL"] and not row[f"{lacks}-FOL"]:
            try:
                for text in filter(None, row.entries(lacks)):
                    parse_formula(text)
            except FormulaError:
                return f"`{lacks}-FOL` is missing: the row has `{has}-FOL`, but its `{lacks}` is no formula"
    return None


def judge(premises: Sequence[str], conclusion: str) -> tuple[str, str]:
    """The verdict on a conclusion under classical entailment, and why. Two names may name one thing."""
    formulas = []
    for number, text in enumerate([*premises, conclusion], 1):
        try:
            formulas.append(parse_formula(text))
        except FormulaError as error:
            return "malformed", f"{'the conclusion' if number > len(premises) else f'premise {number}'}: {error}"
    *given, claim = formulas
    verdict = entailment(given, claim)
    if verdict == "undecided":
        return verdict, "the solver reached its limit on work"
    if verdict == "unknown":
        return verdict, "; ".join(["the premises allow both the conclusion and its negation", *_slips(given, claim)])
    assumed = {"true": [negate(claim)], "false": [claim], "inconsistent": []}[verdict]
    lead = {"true": "the conclusion", "false": "its negation", "inconsistent": "a contradiction"}[verdict] + " follows"
    try:
        core = unsat_core(given, assumed)
    except Undecided:
        return verdict, lead
    if not core:
        return verdict, f"{lead} from logic alone"
    numbers = ", ".join(str(index + 1) for index in core)
    return verdict, f"{lead} from {'premises' if len(core) > 1 else 'premise'} {numbers}"


def _symbols(*formulas: Formula) -> Counter[tuple[str, int]]:
    return Counter((node.name, len(children(node))) for node in symbols(*formulas))


def _slips(premises: Sequence[Formula], conclusion: Formula) -> list[str]:
    """The usual reasons why a conclusion that was meant to follow does not."""
    known, asked = _symbols(*premises), _symbols(conclusion)
    arities = Counter(name for name, _ in known + asked)
    found = {
        "no premise mentions": [name for name, arity in asked if (name, arity) not in known and arities[name] == 1],
        "the number of arguments varies for": [name for name, count in arities.items() if count > 1],
        "used only once": [name for (name, arity), count in known.items() if count + asked[name, arity] == 1],
    }
    return [f"{slip}: {', '.join(names)}" for slip, names in found.items() if names]
