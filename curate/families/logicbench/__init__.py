"""LogicBench-Cross: related yes/no queries whose answers can contradict each other, and single-query problems."""

from curate.core.family import Family
from curate.families.logicbench.agents import Adversarial, Expand
from curate.families.logicbench.configs import CROSS, SINGLE, Cross, Single
from curate.families.logicbench.explanations import RENDERER
from curate.families.logicbench.generator import Generator
from curate.families.logicbench.importers import Scenarios, Seeds
from curate.families.logicbench.kinds import ProblemKind, ScenarioKind
from curate.families.logicbench.ladder import Ladder
from curate.families.logicbench.problem_importers import Folio, LogicLm, LogiQa
from curate.families.logicbench.tasks import CrossTask, SingleTask

__all__ = ["family"]

family = Family(
    kinds={"scenario": ScenarioKind(), "problem": ProblemKind()},
    proposers={
        "generator": Generator(),
        "seeds": Seeds(),
        "expand": Expand(),
        "adversarial": Adversarial(),
        "folio": Folio(),
        "proofwriter": LogicLm(),
        "logiqa": LogiQa(),
        "scenarios": Scenarios(),
        "ladder": Ladder(),
    },
    configs={CROSS: Cross(), SINGLE: Single()},
    tasks={CROSS: CrossTask(), SINGLE: SingleTask()},
    description=(
        "**LogicBench-Cross** tests whether a model's answers to related yes/no queries can all be true. A "
        "contradiction is a minimal unsatisfiable set among its own answers, taken with the scenario's definitions and "
        "without its context. CQC is the share of scenarios with none. A solver proves that the context settles every "
        "gold answer, finds its shortest proof or the puzzle's solution, and lists every possible contradiction."
    ),
    limits=(
        "Medical and legal items are exercises in logic. They are no medical or legal advice, and need not be true.",
        "LogicBench-Cross here is an independent build of the LogicVault paper's specification, without its data. "
        "Scores cannot be compared with the paper's.",
        "A scenario's proof covers its formulas. It does not show that the English says the same.",
        "CQC alone can be gamed: silence is consistent, and so are the answers of any fixed world, whatever the "
        "context says. Read it beside `all_right`, the share of scenarios with every answer right.",
    ),
    citations=(
        "@misc{logicvault,\n  title = {{LogicVault}: Persistent Symbolic Belief States for Cross-Query Logical "
        "Consistency in {LLMs}},\n  author = {Sarim Chaudhry}\n}",
    ),
    renderer=RENDERER,
)
