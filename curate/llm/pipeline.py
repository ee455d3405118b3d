"""Loading and running an agent pipeline."""

import json
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

from curate.errors import InputError, refuse_newer
from curate.files.canonical import derive_seed, digest
from curate.files.documents import read_yaml
from curate.files.shipped import shipped
from curate.files.templates import render, variables
from curate.files.validation import validate
from curate.llm.chat import Ask, Message, Reply, assistant, system, user
from curate.llm.failures import NotSent
from curate.llm.pipeline_file import FORMAT, PipelineFile, Step
from curate.llm.replies import read_json_object
from curate.llm.strict import without_absent

Values = Mapping[str, Any]
Check = Callable[[Values], str | None]
"""Gives its objection, worded for the agent that must mend it, or None."""

_FORMAT_REQUEST = "\n\nReply with one JSON object and nothing else. It must fit this JSON Schema:\n"
_REPAIR_REQUEST = "That cannot be used: {}\n\nReply again with the whole JSON object, corrected."
_QUOTED_LENGTH = 300


@dataclass
class Outcome:
    """What became of one item."""

    values: dict[str, Any]
    """The inputs, updated by each step's output."""
    rejection: str | None = None
    step: str = ""
    """The step that rejected the item, or the last that ran."""
    calls: list[str] = field(default_factory=list)
    models: list[str] = field(default_factory=list)
    """The names that were asked, for `Models.describe`."""


@dataclass(frozen=True)
class Pipeline:
    name: str
    definition: PipelineFile
    checks: Mapping[str, Check]

    @property
    def fingerprint(self) -> str:
        """Changes with anything in the file but its comments and layout."""
        return digest(self.definition.model_dump(exclude_defaults=True))[:16]

    async def run(self, inputs: Values, ask: Callable[[str], Ask], model: str | None, repeat: int = 0) -> Outcome:
        """Take one item through the steps. `ask` is `Models.ask`, and `model` serves the steps that name none.

        Give each attempt on the same inputs its own `repeat`. A call that fails raises, since that says nothing
        about the item.
        """
        attempt = _Attempt(self, Outcome(dict(inputs)), ask, model, repeat)
        try:
            await attempt.run()
        except NotSent:
            await attempt.preview_the_rest()
            raise
        return attempt.outcome


def load_pipeline(
    source: Path | str,
    checks: Mapping[str, Check] | None = None,
    outputs: Collection[str] = (),
    optional: Collection[str] = (),
) -> Pipeline:
    """Read a file, or the one of that name in `agents/`.

    It must use all `checks` but the `optional` ones, and give all `outputs`, so that a user's copy keeps what its
    family relies on.
    """
    path, checks = Path(source), checks or {}
    if not path.is_file() and (named := shipped("agents", f"{path.name.removesuffix('.yaml')}.yaml")).is_file():
        path = named if len(path.parts) == 1 else path
    document = read_yaml(path)
    refuse_newer(path, isinstance(document, dict) and document.get("format"), FORMAT)
    definition = validate(PipelineFile, document, str(path))
    for step in definition.steps:
        if unknown := [name for name in step.checks if name not in checks]:
            known = ", ".join(sorted(checks)) or "none"
            raise InputError(f"{path}, step '{step.name}': there is no check '{unknown[0]}'. Known checks: {known}.")
        rejects = [_condition(step.reject.when), step.reject.reason] if step.reject else []
        try:
            for template in (definition.system or "", step.prompt, _condition(step.when or "true"), *rejects):
                variables(template)
        except InputError as error:
            raise InputError(f"{path}, step '{step.name}': {error}") from error
    if unused := sorted(checks.keys() - {*optional} - {name for step in definition.steps for name in step.checks}):
        raise InputError(f"{path}: some step must have the check '{unused[0]}'.")
    if missing := sorted(set(outputs) - {name for step in definition.steps for name in step.output["properties"]}):
        raise InputError(f"{path}: some step's output must have the field '{missing[0]}'.")
    return Pipeline(path.stem, definition, checks)


def _condition(expression: str) -> str:
    return f"{{% if {expression} %}}true{{% endif %}}"


def _stand_in(name: str, schema: Any) -> Any:
    """A value of about the schema's shape."""
    schema = schema if isinstance(schema, Mapping) else {}
    types = schema.get("type", ())
    if schema.get("enum"):
        return schema["enum"][0]
    if "array" in types:
        return [_stand_in(name, schema.get("items"))] * max(1, schema.get("minItems", 1))
    if "object" in types:
        return {field: _stand_in(field, part) for field, part in schema.get("properties", {}).items()}
    return True if "boolean" in types else 1 if "integer" in types or "number" in types else f"(the model's {name})"


@dataclass
class _Conversation:
    step: Step
    before: dict[str, Any]
    messages: list[Message]


@dataclass(frozen=True)
class _Objection:
    text: str
    to: str | None
    """The step that must answer it. None rejects the item at once."""


@dataclass
class _Attempt:
    pipeline: Pipeline
    outcome: Outcome
    ask: Callable[[str], Ask]
    model: str | None
    repeat: int
    conversations: dict[str, _Conversation] = field(default_factory=dict)

    async def run(self) -> None:
        steps, outcome = self.pipeline.definition.steps, self.outcome
        repairs: Counter[str] = Counter()
        place, repairing = 0, False
        while place < len(steps):
            step = steps[place]
            if not repairing and not self._open(step):
                place += 1
                continue
            conversation = self.conversations[step.name]
            objection = self._judge(conversation, await self._reply(conversation))
            if objection is None and not self._corrected(conversation):
                place, repairing = place + 1, False
                continue
            repairs[step.name] += 1
            if repairs[step.name] > step.repairs or (objection and objection.to not in self.conversations):
                outcome.rejection = objection.text if objection else "its corrections did not settle"
                return
            repairing = objection is not None
            if objection and objection.to:
                self.conversations[objection.to].messages.append(user(_REPAIR_REQUEST.format(objection.text)))
                place = steps.index(self.conversations[objection.to].step)

    async def preview_the_rest(self) -> None:
        """In a dry run, count each later step once too, with stand-ins for what the steps before it would write."""
        steps, values = self.pipeline.definition.steps, self.outcome.values
        opened = [step for step in steps if step.name in self.conversations]
        # Later prompts that differ only in the stand-ins would be counted as one.
        self.repeat = derive_seed(self.repeat, self.conversations[opened[0].name].messages)
        for before, step in pairwise(steps[steps.index(opened[-1]) :]):
            written = before.output["properties"] if before.name in self.conversations else {}
            values |= {name: _stand_in(name, schema) for name, schema in written.items()}
            with suppress(NotSent, InputError):  # a template can need more of an output than its schema says
                if self._open(step):
                    await self._reply(self.conversations[step.name])

    def _open(self, step: Step) -> bool:
        """Start the step's conversation afresh, unless the step is passed over."""
        values, preamble = self.outcome.values, self.pipeline.definition.system
        if step.when and not self._render(step, _condition(step.when)):
            self.conversations.pop(step.name, None)
            return False
        messages = [system(self._render(step, preamble))] if preamble else []
        schema = json.dumps(step.output, ensure_ascii=False)
        messages.append(user(self._render(step, step.prompt) + _FORMAT_REQUEST + schema))
        self.conversations[step.name] = _Conversation(step, values, messages)
        return True

    async def _reply(self, conversation: _Conversation) -> Reply:
        step, outcome = conversation.step, self.outcome
        if not (name := step.model or self.model):
            raise InputError(f"Step '{step.name}' needs a model. Pass --model, or set `model` in the recipe.")
        reply = await self.ask(name)(
            conversation.messages[:], self.repeat, schema=step.output, temperature=step.temperature
        )
        outcome.step = step.name
        outcome.calls.append(reply.call)
        if name not in outcome.models:
            outcome.models.append(name)
        # A reply that ran to the limit would, sent back whole, leave no room for the next.
        shown = reply.text[:_QUOTED_LENGTH] if reply.status == "truncated" else reply.text
        conversation.messages.append(assistant(shown or "(nothing)"))
        return reply

    def _judge(self, conversation: _Conversation, reply: Reply) -> _Objection | None:
        step, before = conversation.step, conversation.before
        self.outcome.values = before
        if reply.status == "refused":
            return _Objection(f"the model refused: {reply.text[:_QUOTED_LENGTH]}", None)
        try:
            output = _read_output(reply, step.output)
        except ValueError as error:
            return _Objection(str(error), step.name)
        # Only declared fields are taken, so that an agent cannot overwrite an input that a check compares with.
        declared = step.output["properties"]
        kept = [name for name in step.corrects if output.get(name) in (None, "", [])]
        given = {name: output[name] for name in declared if name in output and name not in kept}
        self.outcome.values = dict.fromkeys(declared) | before | given
        if self._corrected(conversation):
            steps = self.pipeline.definition.steps
            ran = [earlier for earlier in steps[: steps.index(step) + 1] if earlier.name in self.conversations]
            return self._check([name for earlier in ran for name in earlier.checks], step.name)
        if step.reject and self._render(step, _condition(step.reject.when)):
            return _Objection(self._render(step, step.reject.reason) or "no reason was given", step.send_back_to)
        return self._check(step.checks, step.send_back_to or step.name)

    def _corrected(self, conversation: _Conversation) -> bool:
        return any(self.outcome.values[name] != conversation.before.get(name) for name in conversation.step.corrects)

    def _check(self, names: list[str], to: str) -> _Objection | None:
        """A check runs only if those before it passed, and may rely on that."""
        for name in dict.fromkeys(names):
            try:
                if objection := self.pipeline.checks[name](self.outcome.values):
                    return _Objection(objection, to)
            except KeyError as error:
                raise InputError(
                    f"Pipeline '{self.pipeline.name}': the check '{name}' needs {error}, which is not there yet."
                ) from error
        return None

    def _render(self, step: Step, template: str) -> str:
        try:
            return render(template, **self.outcome.values).strip()
        except InputError as error:
            raise InputError(f"Pipeline '{self.pipeline.name}', step '{step.name}': {error}") from error


def _read_output(reply: Reply, schema: Mapping[str, Any]) -> Values:
    from jsonschema import Draft202012Validator
    from referencing import Registry
    from referencing.exceptions import Unresolvable

    if reply.status == "truncated":
        raise ValueError("the reply was cut off at the length limit, so it must be shorter")
    try:
        output: Values = without_absent(read_json_object(reply.text), schema)
    except ValueError as error:
        raise ValueError(f"the reply cannot be read, as {error}") from error
    try:  # with a registry of its own, a validator fetches no `$ref` from the network
        errors = list(islice(Draft202012Validator(schema, registry=Registry()).iter_errors(output), 5))
    except (Unresolvable, RecursionError) as error:
        raise InputError(f"A step's output schema has a $ref that cannot be followed: {error}") from error
    if errors:
        found = sorted(f"{error.json_path}: {error.message[-_QUOTED_LENGTH:]}" for error in errors)
        raise ValueError(f"the reply does not fit the schema ({'; '.join(found)})")
    return output
