"""Checks of rules, wordings and knowledge bases. Labels are derived again by the reference method alone."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from curate.errors import InputError
from curate.families.iknow import english
from curate.families.iknow.contents import Labels, Phrasing, RelationWording, Variant, WordedRule
from curate.families.iknow.row_checks import differences
from curate.families.iknow.variants import variant_faults
from curate.logic.mln.model import KnowledgeBase, parsed_rule
from curate.logic.mln.reference import Reference
from curate.logic.rules import Rule

BARE_ID = re.compile(r"\b[QP]\d+\b|\w://")
_PART_OF_AN_ID = re.compile(r"Q\d|P\d|://")  # five times as quick to look for
PLACEHOLDER = re.compile(r"\[([^\[\]]*)\]")

MISFIT = "phrasing does not fit the knowledge base"

_REMEMBERED = 250_000
_verdicts: dict[bytes, str | None] = {}
"""By the digest of all that they depend on. Each knowledge base is met as an item, and then in each config."""

reference_for = lru_cache(maxsize=1)(Reference)
"""The checks of one row share what it has solved."""


def rule_fault(content: WordedRule) -> str | None:
    try:
        rule = parsed_rule(content.rule)
    except InputError as error:
        return f"unreadable rule: {error}"
    if content.rule != str(rule):
        return f"rule not in its usual form: write {rule}"
    if set(content.relations) != set(rule.relations):
        return f"relations differ: give a label for each of {', '.join(rule.relations)}"
    return placeholder_fault(rule, content.variables, content.text)


def placeholder_fault(rule: Rule, variables: Mapping[str, str], text: str) -> str | None:
    if set(variables) != set(rule.variables) or len(set(variables.values())) < len(variables):
        return f"placeholders clash: each of {', '.join(rule.variables)} needs one of its own"
    used = set(PLACEHOLDER.findall(text))
    if lost := [name for name in variables.values() if name not in used]:
        return f"placeholder lost: the text must have [{lost[0]}]"
    if strange := sorted(used - set(variables.values())):
        return f"unknown placeholder: [{strange[0]}] is no variable of the rule"
    return _id_fault(text)


@lru_cache(maxsize=4096)
def wording_fault(content: RelationWording) -> str | None:
    for templates, slots in (((*content.statements, content.negated), ["{o}", "{s}"]), (content.questions, ["{s}"])):
        for template in templates:
            if sorted(re.findall(r"\{\w*\}", template)) != slots:
                return f"placeholder lost: {template!r} must have {' and '.join(slots[::-1])} once, and no other"
            if template.endswith(".") or template.endswith("?") != (len(slots) == 1):
                return f"punctuation: a question ends in '?' and a statement in nothing, unlike {template!r}"
        if len(set(templates)) < len(templates):
            return "wording repeated"
    return _id_fault(" ".join((*content.statements, content.negated, *content.questions)))


def _id_fault(text: str) -> str | None:
    found = _PART_OF_AN_ID.search(text) and BARE_ID.search(text)
    return f"bare id: the text has {found[0]!r}" if found else None


def text_fault(kb: KnowledgeBase, phrasing: Phrasing) -> str | None:
    """What is wrong with a knowledge base's English, or None."""
    try:
        text = english.write(kb, phrasing)
    except (LookupError, ValueError):
        return MISFIT
    return written_fault(kb, phrasing, text)


def written_fault(kb: KnowledgeBase, phrasing: Phrasing, text: english.Text) -> str | None:
    faults = [wording_fault(wording) for wording in phrasing.wordings]
    for rule, said, line in zip(kb.rules, phrasing.rules, text.rules, strict=True):
        faults.append(placeholder_fault(rule.parsed, said.variables, line))
    faults.append(_id_fault(" ".join((*text.facts, *text.new_facts, text.question))))
    if len({*text.facts, *text.new_facts}) < len(kb.facts) + len(kb.new_facts):
        faults.append("two facts read the same")
    return next(filter(None, faults), None)


def label_fault(kb: KnowledgeBase, variant: Variant, labels: Labels) -> str | None:
    """What is wrong with a knowledge base's labels or variant, or None. It looks at no English."""
    key = hashlib.sha256("".join(part.model_dump_json() for part in (kb, variant, labels)).encode()).digest()
    if key not in _verdicts:
        if len(_verdicts) >= _REMEMBERED:
            _verdicts.clear()
        try:
            _verdicts[key] = next(_label_faults(kb, variant, labels), None)
        except InputError as error:
            return f"too large: {error}"
    return _verdicts[key]


def _label_faults(kb: KnowledgeBase, variant: Variant, stored: Labels) -> Iterator[str]:
    names = {name for fact in (*kb.facts, *kb.new_facts) for name in fact[::2]}
    if len({name.casefold() for name in names}) < len(names):
        yield "two entities share a label"
    reference = reference_for(kb)
    (answers, margin), optima = reference.answer(), reference.rectifications()
    if len(answers) != 1 or not margin or kb.query is None:
        yield f"no single answer: the cheapest worlds give {list(answers)}"
    elif len(optima) != 1 or (kb.new_facts and not optima[0]):
        yield f"no single rectification: the optima are {list(optima)}"
    else:
        derived = Labels(
            answer=answers[0],
            rectification=optima[0],
            margin=margin,
            depth=reference.depth((*kb.query, answers[0])),
            rivals=tuple(reference.objects()),
            rule_answers=tuple(map(tuple, reference.rule_answers())),
        )
        yield from differences(dict(stored), derived)
        if variant.facts_per_relation and reference.single_addition() != answers[0]:
            yield "equation 3 disagrees"
        if reference.met_reflexive:
            distinct = Reference(kb, distinct=True)
            if (distinct.answer()[0], distinct.rectifications()) != (answers, optima):
                yield "a label depends on two variables standing for one entity"
        yield from variant_faults(kb, variant, reference)
