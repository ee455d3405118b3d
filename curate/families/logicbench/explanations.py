"""A scenario's proofs in English. This is renderer 2: once it is released, neither it nor `read_back` may change."""

import re
from collections.abc import Sequence
from functools import cache

from curate.families.logicbench.contents import Line, Query, Scenario, Statement, formulas_of, is_plain_fact
from curate.logic.fol import formulas as f
from curate.logic.fol import parse_formula, read_back
from curate.logic.fol.english import words_of


def explain(scenario: Scenario, proofs: Sequence[Sequence[Line]]) -> str:
    """A paragraph for each query, with a blank line between two."""
    words = _Words(scenario)
    return "\n\n".join(_paragraph(*pair, words) for pair in zip(scenario.queries, proofs, strict=True))


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def _paragraph(query: Query, proof: Sequence[Line], words: "_Words") -> str:
    written, seen = [_one_line(query.text)], set(words.names)
    open_: list[int] = []
    refuted: set[int] = set()
    for number, line in enumerate(proof, 1):
        formula = parse_formula(line.formula)
        new = [name for name in f.constants(formula) if name not in seen]
        seen.update(new)
        if formula == f.Truth(False):
            claim = "a contradiction"
        elif number == len(proof) and not is_plain_fact(formula):
            claim = f"what the question asks is {'true' if query.answer else 'false'}"
        else:
            claim = (f"there is some {_listed(new)} such that " if new else "") + words.clause(formula)
        if line.supposed:
            open_.append(number)
            text = f"Suppose that {claim}"
        elif refuted.intersection(line.lines):
            text = f"So the supposition in line {line.lines[0]} is false, and {claim}"
        else:
            grounds = [*(f"line {each}" for each in line.lines), *(words.quoted[each - 1] for each in line.statements)]
            text = f"From {_listed(grounds) or 'logic alone'}: {claim}"
        written.append(f"{'  ' * len(open_)}({number}) {text}.")
        if formula == f.Truth(False) and open_:
            refuted.add(open_.pop())
    return "\n".join([*written, f"The answer is {'yes' if query.answer else 'no'}."])


class _Words:
    """Reads formulas back, with names and phrases spelt as the scenario spells them."""

    def __init__(self, scenario: Scenario) -> None:
        everything: list[Statement | Query] = [*scenario.statements, *scenario.queries]
        self.quoted = [f"“{_one_line(statement.text).removesuffix('.')}”" for statement in scenario.statements]
        self.names = f.constants(*formulas_of(everything))
        self._text = "\n".join(_one_line(each.text) for each in everything)
        self._spellings: dict[tuple[str, bool], str] = {}
        self.clause = cache(self._clause)

    def _clause(self, formula: f.Formula) -> str:
        formula = _shortened(formula)
        text = read_back(formula).removesuffix(".")
        text = text if len(text.split(" ")[0]) == 1 else text[0].lower() + text[1:]
        text = re.sub(r"\(if anything ([^(),]+), it ([^(),]+)\)", r"each one that \1 \2", text)
        phrases = {" ".join(words_of(each.name)[1:]) for each in f.symbols(formula) if isinstance(each, f.Predicate)}
        names = {" ".join(words_of(name)) for name in f.constants(formula) if len(name) > 1}
        spellings = {phrase.lower(): self._spelt(phrase, False) for phrase in phrases if phrase}
        spellings |= {name.lower(): self._spelt(name, True) for name in names}
        longest_first = "|".join(map(re.escape, sorted(spellings, key=lambda each: (-len(each), each))))
        return re.sub(
            rf"\b(?:{longest_first})\b", lambda found: spellings.get(found[0].lower()) or found[0], text, flags=re.I
        )

    def _spelt(self, phrase: str, is_name: bool) -> str:
        """Best as it stands inside a sentence, where its capitals are its own. Empty if the text never has it."""
        if (phrase, is_name) not in self._spellings:
            pattern = r"\b" + r"[ '’-]+".join(map(re.escape, phrase.split())) + r"\b"
            starts = (r"\bthe ", "(?<= )", "") if is_name else ("(?<= )",)
            found = next(filter(None, (re.search(start + pattern, self._text, re.I) for start in starts)), None)
            self._spellings[phrase, is_name] = re.sub(r"^The ", "the ", found[0]) if found else ""
        return self._spellings[phrase, is_name]


def _shortened(formula: f.Formula, denied: bool = False) -> f.Formula:
    """With "takes every drug" and "takes at least one drug" as predicates, which read better than quantifiers."""
    match formula:
        case f.Not(body):
            return f.Not(_shortened(body, denied=True))
        case f.And(parts):
            return f.And(tuple(map(_shortened, parts)))
        case f.ForAll(
            name, f.Implies(f.Predicate(sort, (member,)), f.Predicate(verb, (f.Constant() as thing, object_)))
        ) | f.Exists(
            name, f.And((f.Predicate(sort, (member,)), f.Predicate(verb, (f.Constant() as thing, object_))))
        ) if member == object_ == f.Variable(name) and (noun := re.fullmatch(r"IsAn?([A-Z]\w+)", sort)):
            amount = "Every" if isinstance(formula, f.ForAll) else "Any" if denied else "AtLeastOne"
            return f.Predicate(verb + amount + noun[1], (thing,))
    return formula
