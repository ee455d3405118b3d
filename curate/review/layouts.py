"""Label Studio layouts: making one for an item, and checking results against it, which the server never does."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from curate.core import registry
from curate.core.family import Kind
from curate.core.forms import Answer, Form, InvalidAnswer, Judgement
from curate.core.items import Content, Item
from curate.errors import InputError
from curate.files.shipped import shipped
from curate.files.templates import render
from curate.files.text import read_text

TICK = "curate_edit_"
"""With a prefilled box's name after it, the choice that opens the box."""
VERSION = "curate_version"
"""The choice by which an adjudicator picks a wording. Each task brings its own options."""


class PlainForm(Form[Content]):
    """For a kind with no form of its own: the item's text, to accept or reject."""

    folder = shipped("annotation", "plain")

    def __init__(self, name: str, kind: Kind[Any]) -> None:
        self.title, self._kind = name, kind

    def show(self, item: Item[Content], blind: bool) -> Mapping[str, str]:
        return {"text": self._kind.text(item.content)}

    def read(self, content: Content, answer: Answer) -> Judgement[Content]:
        return answer.verdict(content)


def form_of(name: str) -> Form[Any]:
    kind = registry.kind(name)
    return kind.form or PlainForm(name, kind)


def layout_for(form: Form[Any], content: Content, *, adjudication: bool = False) -> str:
    return _layout(form.folder, tuple(form.shape(content).items()), adjudication)


@lru_cache(maxsize=256)
def _layout(folder: Path, shape: tuple[tuple[str, int], ...], adjudication: bool) -> str:
    file = folder / "form.xml"
    try:
        root = ElementTree.fromstring(render(read_text(file), **dict(shape)))
    except ElementTree.ParseError as error:
        raise InputError(f"{file} is not valid XML: {error}") from error
    _lock_boxes(root)
    shared = ElementTree.parse(shipped("annotation", "frame.xml")).getroot()
    root[:0] = [part for part in shared if adjudication or part.get("className") != "dispute"]
    return ElementTree.tostring(root, encoding="unicode")


def _lock_boxes(root: ElementTree.Element) -> None:
    """Put each prefilled box behind a tick."""
    template = read_text(shipped("annotation", "editable.xml"))
    for parent in list(root.iter()):
        for place, box in enumerate(parent):
            if box.tag == "TextArea" and _prefilled(box):
                tick = TICK + box.get("name", "")
                editable = ElementTree.fromstring(
                    render(template, tick=tick, value=box.get("value"), target=box.get("toName"))
                )
                # With these on the box itself, the browser leaves out its text unless the tick is there.
                box.attrib |= {"visibleWhen": "choice-selected", "whenTagName": tick, "whenChoiceValue": "Edit"}
                editable.findall("View[@className='box']")[0].insert(0, box)
                parent[place] = editable


def _prefilled(tag: ElementTree.Element) -> str:
    found = re.fullmatch(r"\$(\w+)", tag.get("value", ""))
    return found[1] if found else ""


def fields(layout: str) -> set[str]:
    """The members of a task's data that the layout shows."""
    return set(re.findall(r"\$(\w+)", layout))


def guidelines_for(form: Form[Any], layout: str, purpose: str) -> str:
    own = read_text(form.folder / "guidelines.html")
    frame = read_text(shipped("annotation", "frame.html"))
    return render(frame, guidelines=own, purpose=purpose, editable=TICK in layout)


@dataclass(frozen=True)
class Control:
    required: bool
    choices: tuple[str, ...] | None
    """None for a text field."""
    target: str
    """Its `toName`."""
    prefilled: str
    """The member of a task's data that a text field starts with, if any."""


@lru_cache(maxsize=256)
def controls(layout: str) -> dict[str, Control]:
    return {
        tag.get("name", ""): Control(
            tag.get("required") == "true" and not tag.get("visibleWhen") and tag.get("name") != VERSION,
            tuple(choice.get("value", "") for choice in tag.iter("Choice")) if tag.tag == "Choices" else None,
            tag.get("toName", ""),
            _prefilled(tag) if tag.tag == "TextArea" else "",
        )
        for tag in ElementTree.fromstring(layout).iter()
        if tag.tag in ("Choices", "TextArea")
    }


@lru_cache(maxsize=256)
def questions(layout: str) -> dict[str, tuple[str, ...]]:
    """The form's own choices, by control, without those that we add to every form."""
    found = controls(layout).items()
    return {name: control.choices for name, control in found if control.choices and not name.startswith(TICK)}


def question_of(control: str) -> str:
    """Controls `answer_1` and `answer_2` ask one question about two parts of an item."""
    return re.sub(r"_\d+$", "", control).replace("_", " ")


def read_result(layout: str, result: object, versions: tuple[str, ...] = ()) -> Answer:
    """An annotation's `result` as an answer to the layout. Raises `InvalidAnswer`."""
    offered = controls(layout)
    choices: dict[str, str] = {}
    texts: dict[str, str] = {}
    for part in result if isinstance(result, list) else [result]:
        match part:
            case {"from_name": str(name), "value": dict(value)} if name in offered:
                if name in choices or name in texts:
                    raise InvalidAnswer(f"'{name}' is answered twice")
            case {"from_name": name} if not isinstance(name, str) or name not in offered:
                raise InvalidAnswer(f"the form has no field {name!r}")
            case _:
                raise InvalidAnswer("the result is not in Label Studio's format")
        match versions if name == VERSION else offered[name].choices, value:
            case tuple(), {"choices": []}:
                pass
            case tuple(allowed), {"choices": [choice]} if choice in allowed:
                choices[name] = choice
            case tuple(allowed), _:
                raise InvalidAnswer(f"'{name}' takes one of {', '.join(allowed)}")
            case None, {"text": str(text)}:
                texts[name] = text
            case None, {"text": list(lines)} if all(isinstance(line, str) for line in lines):
                texts[name] = "\n".join(lines)
            case _:
                raise InvalidAnswer(f"'{name}' takes text")
    for name, control in offered.items():
        if control.required and not (choices.get(name) or texts.get(name, "").strip()):
            raise InvalidAnswer(f"'{name}' is not answered")
    # A browser can send half of a surrogate pair, which nothing could store.
    return Answer(choices, {name: text.encode(errors="replace").decode() for name, text in texts.items()})


def write_result(layout: str, answer: Answer) -> list[dict[str, Any]]:
    """The inverse of `read_result`."""
    parts = [(name, "choices", {"choices": [choice]}) for name, choice in answer.choices.items()]
    parts += [(name, "textarea", {"text": [text]}) for name, text in answer.texts.items()]
    return [
        {"from_name": name, "to_name": controls(layout)[name].target, "type": type, "value": value}
        for name, type, value in parts
    ]
