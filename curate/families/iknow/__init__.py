"""iKnow: reasoning over weighted rules that conflict."""

from curate.core.family import Family
from curate.families.iknow.agents import AgentEnglish, AgentRules, AgentWordings
from curate.families.iknow.configs import Questions, Rectifications, Worlds
from curate.families.iknow.coupled import Coupled
from curate.families.iknow.kinds import KnowledgeBases, Rules, Wordings
from curate.families.iknow.ladder import Ladder
from curate.families.iknow.mined import ImportedRules, MinedRules, ShippedWordings
from curate.families.iknow.relations import AgentRelations
from curate.families.iknow.synthesis import Synthesis
from curate.families.iknow.tasks import QuestionAnswering, Rectification, RuleSelection
from curate.families.iknow.world import WholeWorld

__all__ = ["family"]

family = Family(
    kinds={"rule": Rules(), "wording": Wordings(), "knowledge-base": KnowledgeBases()},
    proposers={
        "rules": MinedRules(),
        "wordings": ShippedWordings(),
        "knowledge-bases": Synthesis(),
        "coupled": Coupled(),
        "ladder": Ladder(),
        "rules-file": ImportedRules(),
        "agent-english": AgentEnglish(),
        "agent-wordings": AgentWordings(),
        "agent-rules": AgentRules(),
        "agent-relations": AgentRelations(),
    },
    configs={"iknow-qa": Questions(), "iknow-rectification": Rectifications(), "iknow-world": Worlds()},
    tasks={
        "iknow-qa": QuestionAnswering(),
        "iknow-rectification": Rectification(),
        "iknow-rule-selection": RuleSelection(),
        "iknow-world": WholeWorld(),
    },
    description=(
        "iKnow tests reasoning over weighted rules that can contradict each other. Each knowledge base has a few mined "
        "rules and made-up facts. A world costs the summed weight of the rule instances that it breaks, and the gold "
        "labels are those of the cheapest world. An exact solver derived them, and a second method that shares none "
        "of its code derived them again."
    ),
    limits=(
        "iKnow's facts are invented, even where the names are real. They say nothing about those people or places.",
        "iKnow's rules are regularities of one graph, with its gaps and biases. Many are implausible as general laws.",
        "iKnow's conflict items are selected so that simple shortcuts often fail, so they are no natural sample.",
    ),
    citations=(
        """@misc{li_partial_perspectives,
  title = {Partial Perspectives: How {LLMs} Handle Logically Inconsistent Knowledge in Reasoning Tasks},
  author = {Li, Zichao and Arous, Ines and Cheung, Jackie C. K.},
  url = {https://github.com/McGill-NLP/llm-logic-conflict}
}""",
    ),
    renderer=2,
)
