"""Algorithm 1 of the LogicVault paper: answer, formalise, check, and then accept, revise or repair."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from curate.files.shipped import prompts_in
from curate.llm.chat import Reply, assistant, user
from curate.vault.beliefs import Belief, Change
from curate.vault.formalising import MOST_CLAIMS, PROMPTS, Chat, Formaliser
from curate.vault.updates import confidence_of, is_update
from curate.vault.vault import Vault


@dataclass(frozen=True)
class VaultSettings:
    repairs: int = 3
    revision: bool = True
    """Let an update displace old beliefs."""
    verification: bool = True
    """Have the model compare each formula, read back into English, with its claim."""
    setting: str = ""
    """What the talk is about, such as "Consider only the patients of one clinic." Without it, a rule for every patient
    does not reach Ann until someone says that she is a patient."""


@dataclass(frozen=True)
class Answer:
    reply: Reply
    """The model's last reply. After a `conflict`, show it with a warning or not at all."""
    status: Literal["accepted", "revised", "conflict", "unchecked"]
    """`conflict` is the fallback: no repair fitted, and the vault is as it was. `unchecked` means that the reply gave
    no formula, or that the solver gave up."""
    repairs: int
    change: Change
    untranslated: tuple[str, ...] = ()
    """Claims that got no formula, and so were not checked."""


class LogicVault:
    """Holds a chat model to what it has said before. `prompts` replaces shipped ones, by file name."""

    def __init__(
        self,
        chat: Chat,
        vault: Vault | None = None,
        settings: VaultSettings | None = None,
        prompts: Mapping[str, str] | None = None,
    ) -> None:
        self.vault = vault or Vault()
        self._settings = settings or VaultSettings()
        self._model = Formaliser(chat, prompts_in(PROMPTS) | dict(prompts or {}), self._settings.setting)

    @property
    def seconds(self) -> Mapping[str, float]:
        """The time spent so far in each stage."""
        return dict(self._model.seconds)

    async def learn(self, statement: str, *, fixed: bool = True) -> Change | None:
        """Add one English statement as background. None if it could not be translated."""
        beliefs, _ = await self._formalise([statement], confidence=1.0, source="")
        with self._model.timing("solve"):
            return self.vault.expand(replace(beliefs[0], fixed=fixed)) if beliefs else None

    async def answer(self, query: str, prompt: str | None = None) -> Answer:
        """Answer a query. `prompt` is what the model is sent, where that is more than the query."""
        model, repairs = self._model, 0
        messages = [user(prompt or query)]
        while True:
            reply = await model.ask("repair" if repairs else "answer", messages)
            claims = await model.claims(query, reply.text)
            beliefs, untranslated = await self._formalise(claims, confidence_of(reply.text) if claims else 0, query)
            with model.timing("solve"):
                change = self._store(query, reply.text, beliefs)
            if change.added:
                return Answer(reply, "revised" if change.removed else "accepted", repairs, change, untranslated)
            if change.status != "conflict":
                return Answer(reply, "unchecked", repairs, change, untranslated)
            if repairs >= self._settings.repairs:
                return Answer(reply, "conflict", repairs, change, untranslated)
            repairs += 1
            messages += [assistant(reply.text), model.prompt("repair", **self._explanation(change.core))]

    async def _formalise(
        self, claims: Sequence[str], confidence: float, source: str
    ) -> tuple[list[Belief], tuple[str, ...]]:
        ontology = self.vault.ontology.copy()
        beliefs, untranslated = [], []
        for claim in claims[:MOST_CLAIMS]:
            if formula := await self._model.translate(claim, ontology, self._settings.verification):
                ontology.note([formula])
                beliefs.append(Belief(formula, claim, confidence, source))
            else:
                untranslated.append(claim)
        return beliefs, (*untranslated, *claims[MOST_CLAIMS:])

    def _store(self, query: str, reply: str, beliefs: Sequence[Belief]) -> Change:
        # A claim that already follows is recorded as resting on what it follows from.
        grounded = [replace(b, premises=tuple(each.id for each in self.vault.support(b) or ())) for b in beliefs]
        change = self.vault.expand(*grounded)
        if change.status == "conflict" and self._settings.revision and is_update(query, reply, change.core):
            return self.vault.revise(*grounded)
        return change

    def _explanation(self, core: Sequence[Belief]) -> dict[str, object]:
        earlier = [belief.english for belief in core if belief.id and not belief.fixed]
        return {
            "given": [belief.english for belief in core if belief.fixed],
            "earlier": earlier,
            "new": [belief.english for belief in core if not belief.id],
            "may_correct": self._settings.revision and bool(earlier),
        }
