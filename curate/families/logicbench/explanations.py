"""A scenario's proofs, or a puzzle's solution, in English. Neither this nor `read_back` may change within a renderer.

Renderer 3 differs from 2 in the last line of a proof whose answer is no plain fact.
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import groupby

from curate.families.logicbench.contents import Line, Query, Scenario, Statement, formulas_of, is_plain_fact
from curate.logic.fol import formulas as f
from curate.logic.fol import parse_formula, read_back
from curate.logic.fol.english import words_of

RENDERER = 3


def explain(scenario: Scenario, proofs: Sequence[Sequence[Line]], renderer: int = RENDERER) -> str:
    """A paragraph for each query, with a blank line between two."""
    words = _Words(scenario)
    return "\n\n".join(_paragraph(*pair, words, renderer) for pair in zip(scenario.queries, proofs, strict=True))


def explain_solution(scenario: Scenario, solution: Sequence[str]) -> str:
    """Likewise for a puzzle. Each paragraph has the whole solution, since a query may be shown alone."""
    words, true = _Words(scenario), sorted(map(parse_formula, solution), key=f.constants)
    shown = [
        "A search through the cases finds these facts, which fit every statement:",
        *(f"- {'; '.join(map(words.clause, facts))}." for _, facts in groupby(true, f.constants)),
        "- Every other fact that the statements mention is false.",
    ]
    paragraphs = []
    for query in scenario.queries:
        atoms = [each for each in f.walk(parse_formula(query.formula)) if isinstance(each, f.Predicate)]
        named = [atom for atom in dict.fromkeys(atoms) if all(isinstance(term, f.Constant) for term in atom.arguments)]
        facts = [words.clause(atom if atom in true else f.Not(atom)) for atom in named]
        ending = [
            *([f"In this case, {_listed(facts)}."] if facts else []),
            "A solver has ruled out every case that would answer the question differently.",
            _answer(query),
        ]
        paragraphs.append("\n".join([_one_line(query.text), *shown, *ending]))
    return "\n\n".join(paragraphs)


def _answer(query: Query) -> str:
    return f"The answer is {'yes' if query.answer else 'no'}."


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def _paragraph(query: Query, proof: Sequence[Line], words: "_Words", renderer: int) -> str:
    written, seen = [_one_line(query.text)], set(words.names)
    open_: list[int] = []
    refuted: set[int] = set()
    for number, line in enumerate(proof, 1):
        formula = parse_formula(line.formula)
        new = [name for name in f.constants(formula) if name not in seen]
        seen.update(new)
        is_answer = number == len(proof) and not is_plain_fact(formula)
        if formula == f.Truth(False):
            claim = "a contradiction"
        elif is_answer:
            claim = f"what the question asks is {'true' if query.answer else 'false'}"
        else:
            claim = (f"there is some {_listed(new)} such that " if new else "") + words.clause(formula)
        unsaid = is_answer and renderer > 2
        if line.supposed:
            open_.append(number)
            text = f"Suppose that {claim}"
        elif refuted.intersection(line.lines):
            outcome = "which settles the question" if unsaid else f"and {claim}"
            text = f"So the supposition in line {line.lines[0]} is false, {outcome}"
        else:
            grounds = [*(f"line {each}" for each in line.lines), *(words.quoted[each - 1] for each in line.statements)]
            source = _listed(grounds) or "logic alone"
            text = f"The answer follows from {source}" if unsaid else f"From {source}: {claim}"
        written.append(f"{'  ' * len(open_)}({number}) {text}.")
        if formula == f.Truth(False) and open_:
            refuted.add(open_.pop())
    return "\n".join([*written, _answer(query)])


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
