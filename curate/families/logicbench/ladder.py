"""The scenarios of `logicbench-hard`: proofs hidden in wide contexts, and above them puzzles that need a search."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, get_args

from pydantic import Field

from curate.core.context import Context
from curate.core.family import Job, Proposer, share_out
from curate.core.items import Item, Rejected
from curate.core.options import InputFile, Options
from curate.errors import InputError
from curate.families.logicbench.balanced_sat import draw_puzzle
from curate.families.logicbench.claims import X, atom, conditional, readable_order, rule_formula
from curate.families.logicbench.contents import SCENARIO, RungNumber, Scenario
from curate.families.logicbench.deduction import Clause
from curate.families.logicbench.planting import plant
from curate.families.logicbench.puzzle_search import search
from curate.families.logicbench.puzzles import puzzle_of
from curate.families.logicbench.rungs import RUNGS, ProofRung, PuzzleRung
from curate.families.logicbench.themes import Themes, chosen_themes, orders, split_counts, stratum
from curate.families.logicbench.vocabulary import SHIPPED_FOR_LADDER, Theme, term_name
from curate.families.logicbench.wording import Wording
from curate.logic.fol import formulas as f

_ASKED = (1, 1, 2, 2, 3, 3, 4)
"""The property that is asked of each named thing."""
_JOINED = ((0, 1), (2, 3), (4, 5))
"""The things of which it is also asked whether exactly one has the property."""
_DENIED = 3
"""The thing that is asked about with a "not". All yes contradicts itself on the first pair, and all no on its pair."""
_PROOF_DRAWS = 200
_PUZZLE_DRAWS = 500

_Drawn = tuple[list[f.Formula], list[tuple[f.Formula, bool]]]
"""A context, and for each named thing the fact that is asked, with its answer."""


def climb(domain: str, theme: Theme, rung: RungNumber, seed: int) -> Scenario | None:
    """A scenario of the rung, or None if no draw gave one."""
    random, design = Random(seed), RUNGS[rung]
    drawn = _with_proofs(theme, design, random) if isinstance(design, ProofRung) else _puzzle(theme, design, random)
    if drawn is None:
        return None
    context, asked = drawn
    asked += [(f.Xor(asked[one][0], asked[other][0]), asked[one][1] != asked[other][1]) for one, other in _JOINED]
    asked[_DENIED] = f.Not(asked[_DENIED][0]), not asked[_DENIED][1]
    wording = Wording(theme, random)
    return Scenario(
        domain=domain,
        level=2,
        setting=theme.setting,
        context=wording.statements(context),
        queries=wording.queries(asked),
        rung=rung,
    )


def _with_proofs(theme: Theme, rung: ProofRung, random: Random) -> _Drawn | None:
    planted = next(filter(None, (plant(_ASKED, rung, random) for _ in range(_PROOF_DRAWS))), None)
    if planted is None:
        return None
    subjects, clauses = planted
    phrases, things = _words(theme, rung.properties, random)
    context, asked, general = [], [], [atom(phrase, X) for phrase in phrases]
    for number, thing, subject in zip(_ASKED, things, subjects, strict=True):
        own = [atom(phrase, thing) for phrase in phrases]
        context += [_said(fact, own) for fact in subject.facts]
        asked.append((own[number - 1], subject.conclusion > 0))
    return [*context, *(rule_formula(*_sides(clause, general, random)) for clause in clauses)], asked


def _puzzle(theme: Theme, rung: PuzzleRung, random: Random) -> _Drawn | None:
    phrases, things = _words(theme, rung.properties, random)
    asked = [atom(phrases[number - 1], thing) for number, thing in zip(_ASKED, things, strict=True)]
    others = [fact for phrase in phrases for thing in things if (fact := atom(phrase, thing)) not in asked]
    size = len(asked) + len(others)
    for clauses, backbone in filter(None, (draw_puzzle(size, rung, random) for _ in range(_PUZZLE_DRAWS))):
        answers = sorted(random.sample(sorted(backbone), len(asked)), key=abs)
        atoms: list[f.Formula] = list(others)
        for literal, fact in zip(answers, asked, strict=True):
            atoms.insert(abs(literal) - 1, fact)
        context = [conditional(*_sides(clause, atoms, random)) for clause in clauses]
        if (puzzle := puzzle_of(context)) and (found := search(puzzle.clauses)) and found.splits >= rung.splits:
            return context, [(fact, literal > 0) for literal, fact in zip(answers, asked, strict=True)]
    return None


def _words(theme: Theme, properties: int, random: Random) -> tuple[list[str], list[f.Constant]]:
    phrases = random.sample(theme.all_properties, properties)
    return phrases, [f.Constant(term_name(name)) for name in random.sample(theme.names, len(_ASKED))]


def _said(literal: int, atoms: Sequence[f.Formula]) -> f.Formula:
    return atoms[literal - 1] if literal > 0 else f.Not(atoms[-literal - 1])


def _sides(clause: Clause, atoms: Sequence[f.Formula], random: Random) -> tuple[list[f.Formula], list[f.Formula]]:
    """The conditions and the results of a rule that says the same."""
    conditions, results = readable_order([literal < 0 for literal in clause], random)
    return [_said(-clause[at], atoms) for at in conditions], [_said(clause[at], atoms) for at in results]


class LadderOptions(Options):
    rungs: tuple[RungNumber, ...] = Field(get_args(RungNumber), min_length=1, description="1 is the easiest.")
    vocabulary: tuple[InputFile, ...] = Field(
        (Path(SHIPPED_FOR_LADDER),),
        validate_default=True,
        min_length=1,
        description="Files of domains and their words, in place of the shipped one.",
    )
    domains: tuple[str, ...] = Field((), description="Default: all that the vocabulary has.")


def _themes(options: LadderOptions) -> Themes:
    themes = chosen_themes(options.vocabulary, options.domains)
    widest = max(options.rungs, key=lambda rung: RUNGS[rung].properties)
    for domain, each in themes.items():
        for theme in each:
            if len(theme.all_properties) < RUNGS[widest].properties or len(theme.names) < len(_ASKED):
                raise InputError(
                    f"Rung {widest} needs {RUNGS[widest].properties} properties and {len(_ASKED)} names in each theme, "
                    f"but {theme.noun!r} in {domain!r} has {len(theme.all_properties)} and {len(theme.names)}. "
                    "Add a `series` or names to the vocabulary, or choose other `rungs`."
                )
    return themes


class Ladder(Proposer[LadderOptions]):
    """Generate scenarios on six rungs, from proofs of two steps to puzzles that need tens of thousands of splits."""

    kind = SCENARIO
    options = LadderOptions
    default_count = 150

    def quotas(self, options: LadderOptions, count: int, context: Context) -> Mapping[str, int]:
        domains, rungs = list(_themes(options)), sorted(set(options.rungs))
        quotas: dict[str, int] = {}
        # Along diagonals, so that a small count is even over the rungs, and has several domains.
        cells = [
            (domains[(turn + rung) % len(domains)], rung) for turn in range(len(domains)) for rung in reversed(rungs)
        ]
        for split, part in split_counts(count, context).items():
            quotas |= share_out(part, {stratum(domain, rung, split): 1 for domain, rung in cells})
        return quotas

    def plan(self, options: LadderOptions, context: Context) -> Iterator[Job]:
        return orders(_themes(options), sorted(set(options.rungs)), context)

    async def make(self, job: Job, options: LadderOptions, context: Context) -> Sequence[Item[Any] | Rejected]:
        order, random = job.data, Random(job.seed)
        theme = random.choice(order.themes)
        if scenario := await context.compute(climb, order.domain, theme, order.grade, random.getrandbits(63)):
            return [Item(SCENARIO, scenario, split=order.split)]
        return [Rejected("no context that was drawn fitted the rung")]
