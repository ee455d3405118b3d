"""The kinds of item: rules, relation wordings, and the knowledge bases made from them."""

from collections.abc import Sequence

from curate.core.family import Kind
from curate.core.items import Check
from curate.families.iknow import english, verifier
from curate.families.iknow.contents import Case, RelationWording, WordedRule
from curate.families.iknow.forms import KnowledgeBaseForm, RuleForm, WordingForm
from curate.families.iknow.twins import twins
from curate.files.canonical import digest


class Rules(Kind[WordedRule]):
    model = WordedRule
    form = RuleForm()

    def check(self, content: WordedRule) -> Check:
        fault = verifier.rule_fault(content)
        return Check.failed(fault) if fault else Check.well_formed()

    def text(self, content: WordedRule) -> str:
        return f"{content.text}\n{content.rule}"

    def group(self, content: WordedRule) -> str:
        return content.rule


class Wordings(Kind[RelationWording]):
    model = RelationWording
    form = WordingForm()

    def check(self, content: RelationWording) -> Check:
        fault = verifier.wording_fault(content)
        return Check.failed(fault) if fault else Check.well_formed()

    def text(self, content: RelationWording) -> str:
        return f"{content.label}: " + " | ".join((*content.statements, *content.questions))

    def group(self, content: RelationWording) -> str:
        return content.relation


class KnowledgeBases(Kind[Case]):
    model = Case
    form = KnowledgeBaseForm()

    def check(self, content: Case) -> Check:
        kb = content.kb
        fault = verifier.text_fault(kb, content.phrasing) or verifier.label_fault(kb, content.variant, content.labels)
        return Check.failed(fault) if fault else Check.proved()

    def text(self, content: Case) -> str:
        text = english.write(content.kb, content.phrasing)
        return "\n".join(
            [
                *text.rules,
                *text.constraints,
                " ".join(text.facts),
                f"{text.question} Answer: {content.labels.answer}",
            ]
        )

    def group(self, content: Case) -> str:
        return digest(sorted(rule.rule for rule in content.kb.rules))[:16]

    def twins(self, contents: Sequence[Case], seed: int) -> Sequence[Case]:
        return twins(contents, seed)
