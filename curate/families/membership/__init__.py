"""Set membership: one trivial question, asked in every order and in thousands of wordings."""

from curate.core.family import Family
from curate.families.membership.agents import SetAgent
from curate.families.membership.configs import SETS, Prompts, Queries, Sets, Templates
from curate.families.membership.importers import SetImporter
from curate.families.membership.kinds import SetKind
from curate.families.membership.tasks import Membership

__all__ = ["family"]

family = Family(
    kinds={"set": SetKind()},
    proposers={"agent": SetAgent(), "file": SetImporter()},
    configs={
        "membership": Prompts(),
        SETS: Sets(),
        "membership-queries": Queries(),
        "membership-templates": Templates(),
    },
    tasks={"membership": Membership()},
    description=(
        "**Set membership** asks whether an element is in a small, listed set, in every order and under 2,880 English "
        "and Python templates. None of that should change the answer. The verifier renders each prompt again, looks "
        "the element up, and runs its own rendering of each Python program."
    ),
    limits=(
        "No solver can tell whether a set is complete, related or unrelated. The answers do not depend on it.",
        "Where the element is inside a listed one, as `molars` is in `premolars`, English prompts can be read both "
        "ways. Those that are kept are flagged `ambiguous`.",
    ),
    renderer=2,  # 1 has the same prompts, and no explanations
    citations=(
        "@misc{hergert_brittleness,\n"
        "  title = {On the Brittleness of {LLMs}: A Journey around Set Membership},\n"
        "  author = {Hergert, Lea and Berend, Gábor and Szegedy, Mario and Turán, György and Jelasity, Márk}\n"
        "}",
    ),
)
