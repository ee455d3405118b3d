"""The methods that LogicVault is compared with."""

import asyncio
import re
from collections import Counter
from collections.abc import Sequence
from itertools import product

from curate.families.logicbench.quiz import Choice, Outcome, Question, Quiz
from curate.llm.answers import read_yes_no
from curate.llm.chat import assistant, user
from curate.logic.fol import Formula, FormulaError, entailment
from curate.vault.formalising import read_formula

_PROGRAM_LINE = re.compile(r"^[ *`-]*([SQ]\d{1,3})[ *`]*[:.)](.*)$", re.MULTILINE)
_CONSTRAINT = re.compile(r"\b(\d{1,2}) ?(yes|no) ?(?:->|→|=>|implies) ?(\d{1,2}) ?(yes|no)\b", re.IGNORECASE)


def _outcome(answers: Sequence[Choice], **work: int) -> Outcome:
    return Outcome(answers, None in answers, work)


async def _plain(quiz: Quiz, question: Question) -> Choice:
    return question.read(await quiz.ask([user(question.prompt)]))


async def vanilla(quiz: Quiz) -> Outcome:
    return _outcome(await asyncio.gather(*(_plain(quiz, question) for question in quiz.questions)))


async def self_consistency(quiz: Quiz) -> Outcome:
    """The commonest answer of several samples, and of equals the first."""

    async def vote(question: Question) -> Choice:
        messages, heat = [user(question.prompt)], quiz.options.sample_temperature
        replies = await asyncio.gather(*(quiz.ask(messages, n, temperature=heat) for n in range(quiz.options.samples)))
        votes = Counter(answer for reply in replies if (answer := question.read(reply)) is not None)
        return votes.most_common(1)[0][0] if votes else None

    return _outcome(await asyncio.gather(*map(vote, quiz.questions)))


def _read_program(text: str, names: Sequence[str]) -> tuple[dict[str, Formula], list[str]]:
    """The formula of each named line, and what is wrong with the others."""
    lines, formulas, errors = dict(_PROGRAM_LINE.findall(text)), {}, []
    for name in names:
        try:
            formulas[name] = read_formula(lines[name])
        except KeyError:
            errors.append(f"{name} is missing")
        except FormulaError as error:
            errors.append(f"{name}: {error}")
    return formulas, errors


async def _solved(quiz: Quiz, question: Question) -> Choice:
    given = {f"S{number}": text for number, text in enumerate(quiz.premises, 1)}
    asked = {f"Q{number}": text for number, text in enumerate(question.statements, 1)}
    messages = [quiz.message("program", lines=given | asked)]
    for _ in range(1 + quiz.options.repairs):
        reply = await quiz.ask(messages)
        formulas, errors = _read_program(reply.text, [*given, *asked])
        if not errors:
            premises = [formulas[name] for name in given]
            return question.decide([entailment(premises, formulas[name], distinct_names=True) for name in asked])
        messages = [messages[0], assistant(reply.text), quiz.message("program-errors", errors=errors)]
    return None


async def logic_lm(quiz: Quiz) -> Outcome:
    """Each query alone: the model translates, and a solver answers. Where that fails, the model answers."""
    solved = await asyncio.gather(*(_solved(quiz, question) for question in quiz.questions))

    async def settled(question: Question, answer: Choice) -> Choice:
        return await _plain(quiz, question) if answer is None else answer

    answers = await asyncio.gather(*map(settled, quiz.questions, solved))
    return _outcome(answers, fallbacks=solved.count(None))


async def beliefbank(quiz: Quiz) -> Outcome:
    """Plain answers, with as few of them flipped as satisfy most of the constraints between pairs of them."""
    first = quiz.questions[0]
    if first.options:
        return _outcome([await _one_option(quiz, first)])
    request = quiz.message("constraints", definitions=quiz.background, queries=[each.text for each in quiz.questions])
    raw, reply = await asyncio.gather(vanilla(quiz), quiz.ask([request]))
    given = {number: answer for number, answer in enumerate(raw.answers, 1) if answer is not None}
    constraints = {
        (int(a), if_.lower() == "yes", int(b), then.lower() == "yes")
        for a, if_, b, then in _CONSTRAINT.findall(reply.text)
        if int(a) != int(b) and {int(a), int(b)} <= given.keys()
    }

    def cost(world: dict[int, bool]) -> tuple[int, int, int]:
        flipped = [number for number in given if world[number] != given[number]]
        broken = sum(world[a] == if_ and world[b] != then for a, if_, b, then in constraints)
        return broken, len(flipped), -sum(flipped)  # of equals, the later answers give way

    best = min(
        (dict(zip(given, values, strict=True)) for values in product((True, False), repeat=len(given))), key=cost
    )
    return _outcome([best.get(number) for number in range(1, len(raw.answers) + 1)])


async def _one_option(quiz: Quiz, question: Question) -> Choice:
    """The plain choice and a yes or no on each option, under the constraint that exactly one option is right."""
    asks = [quiz.message("option", passage=quiz.premises, question=question.text, option=o) for o in question.options]
    plain, replies = await asyncio.gather(_plain(quiz, question), asyncio.gather(*(quiz.ask([ask]) for ask in asks)))
    support = {True: 1, None: 0, False: -1}
    votes = [support[read_yes_no(reply)] + (place == plain) for place, reply in enumerate(replies)]
    best = [place for place, count in enumerate(votes) if count == max(votes)]
    return plain if plain in best else best[0] if len(best) == 1 else None
