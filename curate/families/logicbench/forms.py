"""The review form of scenarios."""

from collections.abc import Iterable, Mapping

from curate.core.forms import Answer, Form, Judgement
from curate.core.items import Item
from curate.families.logicbench.contents import Scenario
from curate.files.shipped import shipped
from curate.logic.fol import parse_formula, read_back


class ScenarioForm(Form[Scenario]):
    title = "Scenarios"
    folder = shipped("annotation", "scenario")
    seconds = 300

    def shape(self, content: Scenario) -> Mapping[str, int]:
        return {"queries": len(content.queries)}

    def gold(self, content: Scenario) -> Mapping[str, str]:
        return {f"answer_{n}": "Yes" if query.answer else "No" for n, query in enumerate(content.queries, 1)}

    def show(self, item: Item[Scenario], blind: bool) -> Mapping[str, str]:
        scenario, gold = item.content, self.gold(item.content)
        statements = scenario.statements
        shown = {
            "setting": scenario.setting,
            "context": _numbered(each.text for each in statements),
            "context_formulas": _numbered(read_back(parse_formula(each.formula)) for each in statements),
        }
        for n, query in enumerate(scenario.queries, 1):
            solved = "" if blind else f" (Solver's answer: {gold[f'answer_{n}']})"
            shown[f"query_{n}"] = query.text
            shown[f"formula_{n}"] = f"Query {n}. Yes means: {read_back(parse_formula(query.formula))}{solved}"
        return shown

    def read(self, content: Scenario, answer: Answer) -> Judgement[Scenario]:
        queries = [
            query.model_copy(update={"text": answer.line(f"query_{n}", query.text)})
            for n, query in enumerate(content.queries, 1)
        ]
        return answer.verdict(content, queries=queries)


def _numbered(sentences: Iterable[str]) -> str:
    return "\n".join(f"{number}. {sentence}" for number, sentence in enumerate(sentences, 1))
