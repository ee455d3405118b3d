"""Jinja's sandbox, with a budget of steps and memory.

Each value that a template builds is charged to the budget, at about its printed length. No operation gives more than a
small multiple of its operands, but for those of `_WIDENING` and `_SPLITTING`, which are checked before they run.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from typing import Any

from jinja2 import StrictUndefined, Template, Undefined, nodes, pass_context
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import Namespace
from jinja2.visitor import NodeTransformer

from curate.files import limits

# Filters and methods that can repeat an argument, or pad to its width, at every place of their subject.
_WIDENING = {
    *("replace", "join", "translate", "indent", "wordwrap", "urlize", "tojson", "pprint", "round", "to_bytes"),
    *("center", "ljust", "rjust", "zfill", "expandtabs", "batch", "slice"),
}
# Filters that make an object of each character of a text.
_SPLITTING = {
    "list",
    "sort",
    "groupby",
    "unique",
    "map",
    "select",
    "reject",
    "selectattr",
    "rejectattr",
    "batch",
    "slice",
}
_ENTRY = 8  # what an entry of a list counts for, at each level of nesting


@dataclass
class _Spent:
    steps: int = 0
    size: int = 0


_spent: ContextVar[_Spent] = ContextVar("spent")


def start_budget() -> None:
    _spent.set(_Spent())


def _step() -> None:
    spent = _spent.get()
    spent.steps += 1
    if spent.steps > limits.TEMPLATE_STEPS:
        raise SecurityError(f"it takes more than the limit of {limits.TEMPLATE_STEPS:,} steps")


def check_length(length: int) -> None:
    if length > limits.RENDERED_LENGTH:
        raise SecurityError(f"it makes more than the limit of {limits.RENDERED_LENGTH:,} characters")


def _afford(size: int) -> None:
    if _spent.get().size + size > limits.TEMPLATE_MEMORY:
        raise SecurityError(f"it could build more than the limit of {limits.TEMPLATE_MEMORY:,} characters in all")


def _size(value: Any, depth: int = 1) -> int:
    """What a list holds twice counts twice, since a few doublings of one list would print as gigabytes.

    Counting stops once the limit is passed.
    """
    if isinstance(value, (str, bytes)):
        return len(value)
    if isinstance(value, int):
        return (value.bit_length() // 8) ** 2  # as the time to print it grows
    size = 0
    if isinstance(value, Collection) and not isinstance(value, Undefined):
        for entry in value.items() if isinstance(value, Mapping) else value:
            size += _ENTRY * depth + (len(entry) if type(entry) is str else _size(entry, depth + 1))
            if size > limits.RENDERED_LENGTH:
                break
    return size


def _charged(value: Any) -> Any:
    size = _size(value)
    check_length(size)
    _afford(size)
    _spent.get().size += size
    return value


def _check_before(name: str, subject: Any, /, *given: Any, **named: Any) -> None:
    arguments = [*given, *named.values()]
    if name in _SPLITTING and isinstance(subject, str):
        check_length(_ENTRY * len(subject))
    if name not in _WIDENING:
        return
    widths = [abs(argument) if isinstance(argument, int) else _size(argument) for argument in arguments]
    widest = max(widths, default=0)
    if name == "replace" and isinstance(subject, str) and given and isinstance(given[0], str):
        _afford(subject.count(given[0]) * widest)
    elif name == "pprint":  # it indents every line by the keys above it
        _afford(_size(subject) ** (1 if isinstance(subject, str) else 2))
    else:
        _afford((len(subject) if isinstance(subject, LoopContext) else _size(subject)) * widest + widest)


def _listed(value: Any) -> Any:
    """An iterator, such as `map` gives, as a list that can be measured."""
    return list(value) if isinstance(value, Iterator) and not isinstance(value, LoopContext) else value


def _budgeted(name: str, filter: Callable[..., Any]) -> Callable[..., Any]:
    passed = int(hasattr(filter, "jinja_pass_arg"))  # whether Jinja passes a context before the subject

    @wraps(filter)
    def budgeted(*args: Any, **kwargs: Any) -> Any:
        _step()
        _check_before(name, *args[passed:], **kwargs)
        return _charged(_listed(filter(*args, **kwargs)))

    return budgeted


def _counted(entries: Iterable[Any]) -> Iterator[Any]:
    for entry in entries:
        _step()
        yield entry


class _Guards(NodeTransformer):
    """Counts the turns of each loop, and charges what is built with no filter, call or arithmetic."""

    def __init__(self, tree: nodes.Template) -> None:
        # These gather their output. All other output goes straight to the caller, who measures it.
        gathering = [
            *tree.find_all((nodes.Macro, nodes.CallBlock, nodes.AssignBlock, nodes.FilterBlock, nodes.Block)),
            *(loop for loop in tree.find_all(nodes.For) if loop.recursive),
        ]
        self._gathered = {id(output) for node in gathering for output in node.find_all(nodes.Output)}

    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> Any:
        node = super().generic_visit(node)
        match node:
            case nodes.For():
                node.iter = self._through("counted", node.iter)
            case nodes.Output() | nodes.Concat() if isinstance(node, nodes.Concat) or id(node) in self._gathered:
                node.nodes = [self._through("charged", part) for part in node.nodes]
            case nodes.List() | nodes.Dict() | nodes.Tuple(ctx="load") | nodes.Getitem(arg=nodes.Slice()):
                return self._through("charged", node)
        return node

    @staticmethod
    def _through(filter: str, node: nodes.Node) -> nodes.Filter:
        return nodes.Filter(node, filter, [], [], None, None, lineno=node.lineno, environment=SANDBOX)


class _Namespace(Namespace):
    def __repr__(self) -> str:
        return "<Namespace>"  # what it holds can change after it was measured


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"+", "*", "**", "%"})

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "**" or (operator == "%" and isinstance(left, str | bytes)):
            raise SecurityError(f"the operator {operator} is not available")
        for count, repeated in ((left, right), (right, left)):
            if operator == "*" and isinstance(count, int) and isinstance(repeated, Collection):
                check_length(count * _size(repeated))
        return _charged(super().call_binop(context, operator, left, right))

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        _step()
        given = [*args, *(value for key, value in kwargs.items() if key not in ("_loop_vars", "_block_vars"))]
        check_length(_size(given))  # a macro or a cycler keeps them as one value
        if isinstance(subject := getattr(function, "__self__", None), str | bytes | int):
            _check_before(function.__name__, subject, *given)
        return _charged(super().call(context, function, *args, **kwargs))

    def wrap_str_format(self, value: Any) -> None:
        return None  # `is_safe_attribute` then refuses the method

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        formats = isinstance(obj, str) and attr in ("format", "format_map")  # the widths are inside the text
        return not formats and super().is_safe_attribute(obj, attr, value)


SANDBOX = _Sandbox(undefined=StrictUndefined, keep_trailing_newline=True, trim_blocks=True, lstrip_blocks=True)
SANDBOX.filters = {name: _budgeted(name, run) for name, run in SANDBOX.filters.items() if name != "format"}
# Taking the context keeps Jinja from running these once, when it compiles.
SANDBOX.filters["charged"] = pass_context(lambda _, value: _charged(value))
SANDBOX.filters["counted"] = pass_context(lambda _, entries: _counted(entries))
SANDBOX.globals["namespace"] = _Namespace
del SANDBOX.globals["lipsum"]


def compiled(tree: nodes.Template) -> Template:
    return SANDBOX.from_string(_Guards(tree).visit(tree))
