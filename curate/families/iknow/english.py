"""Rules and knowledge bases in English.

Stored releases are written again with this, so its output never changes, and it calls nothing that might.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

from curate.families.iknow.contents import Phrasing, RelationWording
from curate.logic.mln.model import Fact, KnowledgeBase
from curate.logic.rules import Atom, Rule

_AFTER_NOUN = re.compile(r"\b(?:the|has the [\w ]+) \w+ (\{[so]\})")  # "the team {o}" needs no second article
_LETTER = re.compile(r" [ABC]$")


@lru_cache(maxsize=4096)
def _as_format(template: str) -> str:
    """Any brace but those of a slot stays text."""
    return template.replace("{", "{{").replace("}", "}}").replace("{{s}}", "{s}").replace("{{o}}", "{o}")


def _fill(template: str, subject: str = "", object_: str = "") -> str:
    return _as_format(template).format(s=subject, o=object_)


def placeholders(nouns: Mapping[str, str]) -> dict[str, str]:
    """A distinct placeholder for each variable: `person A` and `person B` where two share a noun."""
    plain = {variable: " ".join(re.sub(r"[\[\]{}]", " ", noun).split()) for variable, noun in nouns.items()}
    counts, letters = Counter(plain.values()), {noun: iter("ABC") for noun in plain.values()}
    return {name: noun if counts[noun] == 1 else f"{noun} {next(letters[noun])}" for name, noun in plain.items()}


def in_order(rule: Rule) -> list[str]:
    """The variables as they first appear."""
    return list(dict.fromkeys(name for atom in rule.atoms for name in atom.variables))


def noun_of(placeholder: str) -> str:
    return _LETTER.sub("", placeholder)


def rule_sentence(rule: Rule, variables: Mapping[str, str], wordings: Mapping[str, RelationWording]) -> str:
    def clauses(atoms: tuple[Atom, ...], negated: bool = False) -> str:
        return " and ".join(
            _fill(
                wordings[atom.relation].negated if negated else wordings[atom.relation].statements[0],
                f"[{variables[atom.subject]}]",
                f"[{variables[atom.object]}]",
            )
            for atom in atoms
        )

    witness = f"there is some [{variables['y']}] such that " if len(rule.head) == 2 else ""
    return f"If {clauses(rule.body)}, then {witness}{clauses(rule.head, rule.negated)}."


@dataclass(frozen=True)
class Text:
    """A knowledge base as its reader sees it."""

    rules: list[str]
    constraints: list[str]
    facts: list[str]
    question: str
    new_facts: list[str]


@lru_cache(maxsize=4096)
def _slots(template: str) -> tuple[str, bool, bool]:
    """The template as a format, and whether its subject and its object may take an article."""
    bare = _AFTER_NOUN.findall(template)
    return _as_format(template), "{s}" not in bare, "{o}" not in bare


def _clause(template: str, subject: str, object_: str | None, with_article: Collection[str]) -> str:
    """A question has no object."""
    form, before_subject, before_object = _slots(template)
    return form.format(
        s=f"the {subject}" if before_subject and subject in with_article else subject,
        o=f"the {object_}" if before_object and object_ in with_article else object_ or "",
    )


def quoter(kb: KnowledgeBase, phrasing: Phrasing) -> Callable[[Fact], str]:
    """Puts any fact in quotation marks: a known one as it is stated, and others in the words of the rules."""
    statements = {wording.relation: wording.statements for wording in phrasing.wordings}
    chosen = dict(zip(kb.facts, phrasing.statements, strict=False))

    @cache
    def quote(fact: Fact) -> str:
        return f'"{_clause(statements[fact[1]][chosen.get(fact, 0)], fact[0], fact[2], phrasing.with_article)}"'

    return quote


def open_question(kb: KnowledgeBase, phrasing: Phrasing) -> str:
    """The query's question, about any [X]."""
    wording = next(each for each in phrasing.wordings if kb.query and each.relation == kb.query[1])
    text = _fill(wording.questions[phrasing.question], "[X]")
    return text[0].upper() + text[1:]


def write(kb: KnowledgeBase, phrasing: Phrasing) -> Text:
    """Raises `LookupError` or `ValueError` where the phrasing does not fit the knowledge base."""
    wordings = {wording.relation: wording for wording in phrasing.wordings}

    def sentence(template: str, subject: str, object_: str | None = None) -> str:
        text = _clause(template, subject, object_, phrasing.with_article)
        opening = subject if template[:3] == "{s}" else object_ if template[:3] == "{o}" else None
        if opening is None or opening in phrasing.with_article or opening.islower():  # but leave "iTunes" alone
            text = text[0].upper() + text[1:]
        return text if text.endswith((".", "?")) else text + "."

    def constraint(relation: str) -> str:
        value = f"[{(phrasing.value_nouns or {}).get(relation, 'Y')}]"
        clause = _fill(wordings[relation].statements[0], "[X]", value)
        return f"For each [X] there is at most one {value} such that {clause}."

    if kb.query is None:
        raise ValueError("there is no query")
    stated = [
        sentence(wordings[relation].statements[choice], subject, object_)
        for (subject, relation, object_), choice in zip((*kb.facts, *kb.new_facts), phrasing.statements, strict=True)
    ]
    return Text(
        rules=[
            f"{said.text or rule_sentence(rule.parsed, said.variables, wordings)} (weight {rule.weight})"
            for rule, said in zip(kb.rules, phrasing.rules, strict=True)
        ],
        constraints=[constraint(relation) for relation in kb.single_valued],
        facts=stated[: len(kb.facts)],
        question=sentence(wordings[kb.query[1]].questions[phrasing.question], kb.query[0]),
        new_facts=stated[len(kb.facts) :],
    )
