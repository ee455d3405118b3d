"""The review form of quadruples."""

from collections.abc import Mapping

from curate.core.forms import Answer, Form, InvalidAnswer, Judgement
from curate.core.items import Item
from curate.families.ascb.contents import QUESTIONS, Quadruple
from curate.files.shipped import shipped

_CHECKS = ("equivalent", "split", "crisp")


class QuadrupleForm(Form[Quadruple]):
    title = "Quadruples"
    folder = shipped("annotation", "quadruple")
    seconds = 75

    def show(self, item: Item[Quadruple], blind: bool) -> Mapping[str, str]:
        proof = item.content.proof
        lists = [f"{len(each)} in the graph: {'; '.join(each)}" for each in proof.answers] if proof else [""] * 4
        return {
            **dict(zip(QUESTIONS, item.content.questions, strict=True)),
            **{f"{name}_answers": text for name, text in zip(QUESTIONS, lists, strict=True)},
            "note": "Check the questions as you first see them. After a No, mend a question in its box or reject.",
        }

    def read(self, content: Quadruple, answer: Answer) -> Judgement[Quadruple]:
        questions = {name: answer.line(name, text) for name, text in zip(QUESTIONS, content.questions, strict=True)}
        judgement = answer.verdict(content, **questions)
        faults = [check for check in _CHECKS if answer.choices[check] == "No"]
        if faults and judgement.accepts and not judgement.edit:
            raise InvalidAnswer(f"it is accepted with no edit, although '{faults[0]}' is answered No")
        return judgement
