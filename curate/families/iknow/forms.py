"""The review forms of rules and wordings, and the spot check of knowledge bases."""

from collections.abc import Mapping

from curate.core.forms import Answer, Form, Judgement, revised
from curate.core.items import Item
from curate.families.iknow import english
from curate.families.iknow.contents import Case, RelationWording, WordedRule
from curate.files.shipped import shipped
from curate.logic.rules import Atom, parse_rule

REASON_WORDS = 6


class RuleForm(Form[WordedRule]):
    """It shows no support or confidence: reviewers judge the world, and the graph's figures would sway them."""

    title = "Rules"
    folder = shipped("annotation", "rule")
    veto = ("Contradictory",)
    seconds = 45

    def show(self, item: Item[WordedRule], blind: bool) -> Mapping[str, str]:
        content, rule = item.content, parse_rule(item.content.rule)

        def links(atoms: tuple[Atom, ...]) -> str:
            names, labels = content.variables, content.relations
            return "\nAND ".join(
                f"[{names[atom.subject]}] — {labels[atom.relation]} → [{names[atom.object]}]" for atom in atoms
            )

        opening = "NOT " if rule.negated else f"for some [{content.variables['y']}]: " if len(rule.head) > 1 else ""
        return {"sentence": content.text, "rule": f"IF {links(rule.body)}\nTHEN {opening}{links(rule.head)}"}

    def read(self, content: WordedRule, answer: Answer) -> Judgement[WordedRule]:
        edit = revised(content, text=answer.line("wording", content.text))
        worded = answer.choices["english"] == "Matches" or edit is not None
        return Judgement(
            worded and answer.choices["plausibility"] != "Contradictory", answer.reason(REASON_WORDS), edit
        )


class WordingForm(Form[RelationWording]):
    title = "Wordings"
    folder = shipped("annotation", "wording")
    seconds = 60

    def show(self, item: Item[RelationWording], blind: bool) -> Mapping[str, str]:
        content = item.content
        pairs = [f"{{s}} = {subject}, {{o}} = {object}" for subject, object in item.origin.measures.get("examples", ())]
        return {
            "relation": f"Relation: {content.label} ({content.relation})",
            "examples": "For example: " + ";  ".join(pairs[:3]) if pairs else "",
            "statements": "\n".join(content.statements),
            "negated": content.negated,
            "questions": "\n".join(content.questions),
        }

    def read(self, content: RelationWording, answer: Answer) -> Judgement[RelationWording]:
        return answer.verdict(
            content,
            statements=answer.lines("statements", content.statements),
            negated=answer.line("negated", content.negated),
            questions=answer.lines("questions", content.questions),
        )


class KnowledgeBaseForm(Form[Case]):
    """Reviewers judge the English, not the answer, so the answer is always shown."""

    title = "Knowledge bases"
    folder = shipped("annotation", "knowledge-base")
    reviewers = 1
    seconds = 90

    def show(self, item: Item[Case], blind: bool) -> Mapping[str, str]:
        case = item.content
        text = english.write(case.kb, case.phrasing)
        labels = {wording.relation: wording.label for wording in case.phrasing.wordings}
        mended = [f"{s} — {labels[relation]} → {o}" for s, relation, o in case.labels.rectification]
        return {
            "rules": "\n".join([*text.rules, *text.constraints]),
            "facts": "\n".join(text.facts),
            "question": f"{text.question}\nAnswer: {case.labels.answer}",
            "update": "\n".join([*text.new_facts, f"Corrections: {'; '.join(mended)}"]) if mended else "None.",
        }

    def read(self, content: Case, answer: Answer) -> Judgement[Case]:
        return answer.verdict(content)
