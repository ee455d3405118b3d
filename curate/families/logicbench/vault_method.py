"""LogicVault as a method, whole and with one part removed."""

import re
from collections import Counter, deque
from dataclasses import replace
from typing import Any

from curate.families.logicbench.quiz import Choice, Outcome, Quiz
from curate.llm.chat import Reply
from curate.vault import Answer, LogicVault, Vault, VaultSettings
from curate.vault.pairwise import PairwiseVault

_MOST_ASKS = 3
_CORRECTION = re.compile(r"\n\W*correction:.*", re.IGNORECASE)


def _wrapper(quiz: Quiz) -> LogicVault:
    method = quiz.options.method
    settings = VaultSettings(
        repairs=0 if method == "no-repair" else quiz.options.repairs,
        revision=method != "no-revision",
        verification=method != "no-verification",
        setting=quiz.setting,
    )
    return LogicVault(quiz.ask, PairwiseVault() if method == "pairwise" else Vault(), settings, quiz.prompts)


async def logicvault(quiz: Quiz) -> Outcome:
    """Ask the queries in order. An answer that a revision retracts is withdrawn, and asked for again at the end."""
    wrapper, work = _wrapper(quiz), Counter[str]()
    answers: list[Choice] = [None] * len(quiz.questions)
    waiting, asks, unparsable = deque(range(len(answers))), Counter[int](), False
    said_in: dict[int, int] = {}  # the query in whose answer each belief was asserted
    with wrapper.vault as vault:
        for statement in quiz.background:
            work["untranslated"] += await wrapper.learn(statement) is None
        while waiting:
            place = waiting.popleft()
            question = quiz.questions[place]
            asks[place] += 1
            answer = await wrapper.answer(question.text, question.prompt)
            _count(answer, work)
            answers[place] = question.read(_without_correction(answer.reply))
            unparsable |= answers[place] is None
            if answer.status == "conflict" and quiz.options.fallback == "abstain":
                answers[place] = None
            for withdrawn in sorted({said_in[belief.id] for belief in answer.change.removed} - {place, *waiting}):
                answers[withdrawn] = None
                if asks[withdrawn] < _MOST_ASKS:
                    waiting.append(withdrawn)
            said_in |= {belief.id: place for belief in answer.change.added}
            if quiz.options.method == "no-vault":
                vault.retract(*answer.change.added)
    seconds: dict[str, Any] = {f"seconds_{stage}": spent for stage, spent in wrapper.seconds.items()}
    return Outcome(answers, unparsable, {**work, **seconds})


def _without_correction(reply: Reply) -> Reply:
    """The line that a repair asks for corrects an earlier answer, and would be read as taking back this one."""
    return replace(reply, text=_CORRECTION.sub("", reply.text))


def _count(answer: Answer, work: Counter[str]) -> None:
    work["replies"] += 1
    work["untranslated"] += len(answer.untranslated)
    if answer.status == "conflict":
        work["fallbacks"] += 1
    elif answer.status == "unchecked":
        work["unchecked"] += 1
    elif answer.repairs or answer.status == "revised":
        work[f"resolved_after_{answer.repairs}"] += 1
    work["revisions"] += answer.status == "revised"
