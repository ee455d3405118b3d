"""The review form of sets."""

from collections.abc import Mapping

from curate.core.forms import Answer, Form, Judgement
from curate.core.items import Item
from curate.families.membership.contents import ElementSet
from curate.files.shipped import shipped


class SetForm(Form[ElementSet]):
    title = "Sets"
    folder = shipped("annotation", "set")
    seconds = 25

    def show(self, item: Item[ElementSet], blind: bool) -> Mapping[str, str]:
        content = item.content
        return {
            "claim": f"{{{', '.join(content.elements)}}} is claimed to be {content.type}.",
            "elements": "\n".join(content.elements),
            "connection": content.connection or "",
            "intruder": content.intruder or "",
        }

    def read(self, content: ElementSet, answer: Answer) -> Judgement[ElementSet]:
        chosen = answer.choices["type"].lower()
        connection: str | None = answer.line("connection", content.connection or "") or None
        intruder: str | None = answer.line("intruder", content.intruder or "") or None
        if chosen == "unrelated":
            connection, intruder = content.connection if content.type == chosen else None, None
        elements = answer.lines("elements", content.elements)
        return answer.verdict(content, elements=elements, type=chosen, connection=connection, intruder=intruder)
