"""The generators' formulas in a theme's words, as statements and as questions."""

from collections.abc import Iterable, Sequence
from random import Random

from curate.families.logicbench.contents import Query, Statement
from curate.families.logicbench.vocabulary import Theme, predicate_name, term_name
from curate.graph.english import indefinite
from curate.logic.fol import formulas as f
from curate.logic.fol import print_formula
from curate.logic.fol.english import deny, split_verb

BOUNDS = {
    "=": ("exactly", "other than"),
    "<": ("under", "at least"),
    "≤": ("at most", "more than"),
    ">": ("more than", "at most"),
    "≥": ("at least", "under"),
}
"""Each comparison's words, and those of its negation."""

_INDIRECT_SHARE = 0.15


class Unwordable(Exception):
    """The formula has a symbol that the theme lacks, or a shape that no generator makes."""


def _parts(formula: f.Formula, connective: type[f.And | f.Or]) -> tuple[f.Formula, ...]:
    return formula.parts if isinstance(formula, connective) else (formula,)


def _negative(formula: f.Formula) -> bool:
    """Whether its phrase has a "not". A negated comparison has none: it reads "is under 60"."""
    return isinstance(formula, f.Not) and not isinstance(formula.body, f.Comparison)


def _sentence(text: str, end: str) -> str:
    return text[0].upper() + text[1:] + end


def _inverted(subject: str, phrase: str, adverb: str = "") -> str:
    auxiliary, rest = split_verb(phrase)
    return " ".join(filter(None, [auxiliary, subject, adverb, rest]))


def _also(phrase: str) -> str:
    auxiliary, rest = split_verb(phrase)
    return f"also {phrase}" if auxiliary == "does" else f"{auxiliary} also {rest}"


class Wording:
    """Questions with a negation start "Is it true that", so that a yes is clear. Raises `Unwordable`.

    In the formulas, `x` stands for one of the theme's things, and `y` for an object of one of its relations.
    """

    def __init__(self, theme: Theme, random: Random) -> None:
        self._noun, self._random = theme.noun, random
        self._who, self._it = ("who", f"that {theme.noun}") if theme.people else ("that", "it")
        phrases = [*theme.all_properties, *(phrase for pair in theme.exclusions for phrase in pair)]
        names = list(theme.names)
        self._nouns = {}
        for relation in theme.relations:
            phrases += [relation.verb, membership := f"is {indefinite(relation.noun)}"]
            names += relation.names
            self._nouns[predicate_name(membership)] = relation.noun
        self._words = {predicate_name(phrase): phrase for phrase in phrases} | {term_name(name): name for name in names}
        self._quantities = {term_name(quantity.name): quantity.phrase for quantity in theme.quantities}

    def statements(self, formulas: Iterable[f.Formula]) -> tuple[Statement, ...]:
        """In a random order, with what is said of each name together, after the general statements."""
        formulas = list(formulas)
        self._random.shuffle(formulas)
        formulas.sort(key=lambda formula: [] if f.Variable("x") in f.walk(formula) else f.constants(formula)[:1])
        return tuple(
            Statement(text=_sentence(self._random.choice(self._clauses(each)), "."), formula=print_formula(each))
            for each in formulas
        )

    def queries(self, answered: Iterable[tuple[f.Formula, bool]]) -> tuple[Query, ...]:
        """In a random order."""
        answered = list(answered)
        self._random.shuffle(answered)
        return tuple(
            Query(text=self._question(formula), formula=print_formula(formula), answer=answer)
            for formula, answer in answered
        )

    def _question(self, formula: f.Formula) -> str:
        direct = self._direct_question(formula)
        if direct is None or self._random.random() < _INDIRECT_SHARE:
            return f"Is it true that {self._clauses(formula)[0]}?"
        return _sentence(direct, "?")

    def _direct_question(self, formula: f.Formula) -> str | None:
        match formula:
            case f.Exists("x", _):
                return f"is there {indefinite(self._such(_parts(formula.body, f.And)))}"
            case f.ForAll("x", f.Implies(conditions, result)):
                if isinstance(conditions, f.And | f.Not) or isinstance(result, f.Or | f.Not):
                    return None
                return _inverted(f"every {self._such([conditions])}", self._phrase(result), "also")
            case f.Xor(one, other) if self._subject(one) != self._subject(other):
                return _inverted(f"exactly one of {self._subject(one)} and {self._subject(other)}", self._phrase(one))
            case f.Not() | f.And() | f.Or() | f.Xor():
                return None
        if _is_common(formula):
            return f"is there at least one {self._common(formula)}"
        return _inverted(self._subject(formula), self._phrase(formula))

    def _clauses(self, formula: f.Formula) -> list[str]:
        """The ways to say it. The first is the plainest."""
        match formula:
            case f.ForAll("x", f.Implies(conditions, results)):
                return self._rule(_parts(conditions, f.And), _parts(results, f.Or))
            case f.ForAll("x", f.Not(f.And((one, other)))):
                return [f"{indefinite(self._such([one]))} {self._phrase(f.Not(other))}"]
            case f.Implies(conditions, results):
                return [f"if {self._facts(conditions)}, then {self._facts(results)}"]
            case f.Exists("x", f.And(parts)):
                *others, last = sorted(parts, key=_negative)
                exists = f"there is {indefinite(self._such(parts))}"
                some = f"at least one {self._such(others)} {self._phrase(last)}"
                return [exists] if len(others) > 1 else [some, exists]
            case f.Not(body) if _is_common(body):
                return [f"there is no {self._common(body)}"]
            case _ if _is_common(formula):
                return [f"there is at least one {self._common(formula)}"]
            case f.Not(f.And((one, other))):
                return [f"at most one of {self._subject(one)} and {self._subject(other)} {self._phrase(one)}"]
            case f.And((one, other)) | f.Or((one, other)) | f.Xor(one, other):
                same = self._subject(one) == self._subject(other)
                return [(self._two_traits if same else self._two_names)(type(formula), one, other)]
        return [f"{self._subject(formula)} {self._phrase(formula)}"]

    def _rule(self, conditions: Sequence[f.Formula], results: Sequence[f.Formula]) -> list[str]:
        such, one, last = self._such(conditions), indefinite(self._noun), results[-1]
        result = self._phrase(last)
        if len(results) > 1:
            result = f"{self._phrase(results[0])} or {result} (or both)"
        conditional = f"if {one} {self._joined(conditions)}, then {self._it} {result}"
        if len(results) > 1 or any(map(_negative, conditions)):
            return [f"every {such} {result}", conditional]
        if _negative(last):
            banned = self._phrase(f.negate(last), some="any")
            return [f"no {such} {banned}", f"there is no {self._such([*conditions, f.negate(last)])}", conditional]
        ways = [f"every {such} {_also(result)}", f"any {such} {_also(result)}", conditional]
        if len(conditions) == 1:
            ways.append(f"{one} {self._phrase(conditions[0])} only if {self._it} {result}")
        return ways

    def _facts(self, formula: f.Formula) -> str:
        """One side of a conditional about named things."""
        match formula:
            case f.And((one, other)) | f.Or((one, other)) if self._subject(one) != self._subject(other):
                first, second = map(self._facts, sorted((one, other), key=_negative))
                return f"{first} and {second}" if isinstance(formula, f.And) else f"{first} or {second} (or both)"
        return self._clauses(formula)[0]

    def _common(self, formula: f.Formula) -> str:
        """`∃y ∀x`, with its object named twice, so that nothing is left dangling."""
        match formula:
            case f.Exists(_, f.And((f.Predicate(sort), f.ForAll(_, f.Implies(condition, f.Predicate(verb)))))):
                noun = self._word(sort, self._nouns)
                return f"{noun} such that every {self._such([condition])} {self._word(verb)} that {noun}"
        raise Unwordable

    def _two_traits(self, connective: type, one: f.Formula, other: f.Formula) -> str:
        name, either = self._subject(one), f"{self._phrase(one)} or {self._phrase(other)}"
        if connective is f.And:
            return f"{name} {self._joined([one, other])}"
        return f"{name} {either} (or both)" if connective is f.Or else f"{name} either {either}, but not both"

    def _two_names(self, connective: type, one: f.Formula, other: f.Formula) -> str:
        one, other = sorted((one, other), key=lambda part: isinstance(part, f.Not))
        first, second = self._subject(one), self._subject(other)
        if connective is not f.And:
            return f"{'at least' if connective is f.Or else 'exactly'} one of {first} and {second} {self._phrase(one)}"
        if isinstance(one, f.Not):
            return f"neither {first} nor {second} {self._phrase(one.body, some='any')}"
        if isinstance(other, f.Not):
            return f"{first} {self._phrase(one)} but {second} {self._phrase(other)}"
        return f"{first} {self._phrase(one)}, and so {split_verb(self._phrase(one))[0]} {second}"

    def _such(self, traits: Sequence[f.Formula]) -> str:
        return f"{self._noun} {self._who} {self._joined(traits)}"

    def _joined(self, traits: Sequence[f.Formula]) -> str:
        """Denials come last, where their "not" cannot be taken to cover more."""
        *others, last = sorted(traits, key=_negative)
        if not others:
            return self._phrase(last)
        contrast = len(others) == 1 and _negative(last) and not _negative(others[0])
        return f"{', '.join(map(self._phrase, others))} {'but' if contrast else 'and'} {self._phrase(last)}"

    def _subject(self, trait: f.Formula) -> str:
        return self._word(next(iter(f.constants(trait)), ""))

    def _phrase(self, trait: f.Formula, some: str = "at least one") -> str:
        """What is said of one thing, as a verb phrase."""
        denied = isinstance(trait, f.Not)
        match trait.body if isinstance(trait, f.Not) else trait:
            case f.Comparison(sign, f.Function(quantity), f.Number(value)) if sign in BOUNDS:
                return self._word(quantity, self._quantities).replace("{}", f"{BOUNDS[sign][denied]} {value:,f}")
            case f.Predicate(verb, (_,)):
                phrase = self._word(verb)
            case f.Predicate(verb, (_, f.Constant(name))):
                phrase = f"{self._word(verb)} {self._word(name)}"
            case f.ForAll("y", f.Implies(f.Predicate(sort), f.Predicate(verb))):
                phrase = f"{self._word(verb)} every {self._word(sort, self._nouns)}"
            case f.Exists("y", f.And((f.Predicate(sort), f.Predicate(verb)))):
                phrase = f"{self._word(verb)} {'any' if denied else some} {self._word(sort, self._nouns)}"
            case _:
                raise Unwordable
        return deny(phrase) if denied else phrase

    def _word(self, symbol: str, words: dict[str, str] | None = None) -> str:
        try:
            return (self._words if words is None else words)[symbol]
        except KeyError:
            raise Unwordable from None


def _is_common(formula: f.Formula) -> bool:
    return isinstance(formula, f.Exists) and any(isinstance(part, f.ForAll) for part in f.children(formula.body))
