"""YAML as plain data: JSON's types only, so that `no`, `007`, `1:30` and dates stay as they were typed."""

import re
from typing import Any, ClassVar

import yaml

from curate.errors import InputError
from curate.files import limits
from curate.files.accents import normal_form
from curate.files.text import tidy
from curate.files.validation import Spelled

_TAG = "tag:yaml.org,2002:"
_NO_BREAK = re.compile(r"^[ \xa0-]*(?:\w+:\xa0)?", re.MULTILINE)
_Base: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class _Loader(_Base):  # type: ignore[misc]
    yaml_implicit_resolvers: ClassVar[dict[str, Any]] = {}
    yaml_constructors: ClassVar[dict[str | None, Any]] = {
        tag: build
        for tag, build in yaml.SafeLoader.yaml_constructors.items()
        if tag is None or tag.removeprefix(_TAG) in ("null", "int", "seq", "map")
    }

    tidies_quoted = False

    def text(self, node: yaml.ScalarNode) -> str:
        text: str = self.construct_scalar(node)
        # A block keeps its last line end, since the ids of stored items were made with it.
        return tidy(text) if not node.style or (self.tidies_quoted and node.style in "'\"") else text

    def number(self, node: yaml.ScalarNode) -> float | Spelled:
        number = float(node.value)
        return number if repr(number) == node.value else Spelled.of(node.value, number)

    def truth(self, node: yaml.ScalarNode) -> bool | Spelled:
        truth: bool = self.construct_yaml_bool(node)
        return truth if node.value.islower() else Spelled.of(node.value, truth)

    def construct_sequence(self, node: yaml.SequenceNode, deep: bool = False) -> list[Any]:
        entries = zip(super().construct_sequence(node, deep), node.value, strict=True)
        return [Spelled.of("null", None) if entry is None and own.value == "null" else entry for entry, own in entries]

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode) and key.tag != _TAG + "merge":
                if (name := self.text(key)) in seen:
                    raise yaml.MarkedYAMLError(None, None, f"the key {name!r} is given twice", key.start_mark)
                seen.add(name)
        return super().construct_mapping(node, deep)


class _TidyLoader(_Loader):
    tidies_quoted = True


for _name, _pattern in {
    "null": "null|~|",
    "bool": "true|True|TRUE|false|False|FALSE",
    "int": "0|-?[1-9][0-9]{0,30}",
    "float": r"-?((0|[1-9][0-9]*)?\.[0-9]+([eE][-+]?[0-9]+)?|[1-9][eE][-+]?[0-9]+)",
    "merge": "<<",
}.items():
    _Loader.add_implicit_resolver(_TAG + _name, re.compile(f"(?:{_pattern})$"), None)
for _name, _build in {"str": _Loader.text, "float": _Loader.number, "bool": _Loader.truth}.items():
    _Loader.add_constructor(_TAG + _name, _build)


def _check_size(text: str, name: str) -> None:
    """Count from the parser's events, before anything is built: aliases can multiply a few lines into gigabytes."""
    values = 0
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, _Loader):
        where = f"{name}, line {event.start_mark.line + 1 if event.start_mark else 1}"
        if isinstance(event, yaml.AliasEvent):
            if any(anchor == event.anchor for anchor, _ in opened):
                raise InputError(f"{where}: the alias *{event.anchor} is inside its own anchor.")
            values += sizes.get(event.anchor, 1)
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, values))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = values - before
        values += 1
        if len(opened) > limits.NESTING:
            raise InputError(f"{where}: nested deeper than the limit of {limits.NESTING} levels.")
        if values > limits.YAML_VALUES:
            raise InputError(f"{where}: more than the limit of {limits.YAML_VALUES:,} values, counting each alias.")


def parse_yaml(text: str, name: str, tidied: bool) -> Any:
    # Text pasted from a web page has no-break spaces where YAML needs plain ones.
    text = _NO_BREAK.sub(lambda gap: gap[0].replace("\xa0", " "), normal_form("NFC", text))
    try:
        _check_size(text, name)
        document = yaml.load(text, _TidyLoader if tidied else _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else 0
        problem = " ".join(filter(None, [error.context, error.problem]))
        faulty = "".join(text.split("\n")[line : line + 1])
        if re.match(r" *\t", faulty):
            problem = "indent with spaces, not tabs"
        elif faulty.startswith("```"):
            problem = "take out Markdown's ``` lines"
        raise InputError(f"{name}, line {line + 1}: not valid YAML: {problem}.") from error
    except (yaml.YAMLError, ValueError, KeyError, TypeError, IndexError) as error:  # the last four: a misused `!!tag`
        raise InputError(f"{name}: not valid YAML: {' '.join(str(error).split())}") from error
    if document is None:
        raise InputError(f"{name} is empty.")
    return document
