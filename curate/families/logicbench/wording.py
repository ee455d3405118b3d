"""A claim as a statement, as a question and as a formula."""

from random import Random

from curate.families.logicbench.claims import Claim, Common, Fact, Rule, Trait, X
from curate.families.logicbench.vocabulary import Theme, predicate_name, term_name
from curate.graph.english import indefinite
from curate.logic.fol import formulas as f
from curate.logic.fol.english import split_verb

Y = f.Variable("y")


def sentence(text: str, end: str = ".") -> str:
    return text[0].upper() + text[1:] + end


def membership(noun: str, term: f.Term = Y) -> f.Formula:
    return f.Predicate(predicate_name(f"is {indefinite(noun)}"), (term,))


def related(verb: str, term: f.Term = Y) -> f.Formula:
    return f.Predicate(predicate_name(verb), (X, term))


def formula_of(claim: Claim) -> f.Formula:
    if isinstance(claim, Fact):
        thing = f.Constant(term_name(claim.name))

        def about(node: f.Node) -> f.Node:
            return thing if node == X else f.map_children(node, about)

        return f.map_children(claim.trait.formula, about)
    if isinstance(claim, Common):
        each = f.ForAll("x", f.Implies(claim.condition.formula, related(claim.verb)))
        common = f.Exists("y", f.And((membership(claim.noun), each)))
        return common if claim.holds else f.Not(common)
    conditions, results = (tuple(trait.formula for trait in part) for part in (claim.conditions, claim.results))
    if not claim.holds:
        return f.Exists("x", f.And((*conditions, *map(f.negate, results))))
    body = conditions[0] if len(conditions) == 1 else f.And(conditions)
    return f.ForAll("x", f.Implies(body, results[0] if len(results) == 1 else f.Or(results)))


def _inverted(subject: str, trait: Trait, adverb: str = "") -> str:
    auxiliary, rest = split_verb(trait.phrase)
    return " ".join(filter(None, [auxiliary, subject, adverb, rest]))


def _also(trait: Trait) -> str:
    auxiliary, rest = split_verb(trait.phrase)
    return f"also {trait.phrase}" if auxiliary == "does" else f"{auxiliary} also {rest}"


def _joined(traits: tuple[Trait, ...]) -> str:
    *others, last = traits
    if not others:
        return last.phrase
    contrast = last.negative and not others[-1].negative and last.topic != "threshold"
    return f"{', '.join(trait.phrase for trait in others)} {'but' if contrast else 'and'} {last.phrase}"


class Wording:
    """Words the claims about one theme. Questions with a negation start "Is it true that", so that a yes is clear."""

    def __init__(self, theme: Theme, random: Random) -> None:
        self._noun, self._who, self._random = theme.noun, "who" if theme.people else "that", random

    def statement(self, claim: Claim) -> str:
        return sentence(self._random.choice(self._clauses(claim) + self._conditionals(claim)))

    def question(self, claim: Claim) -> str:
        direct = self._direct_question(claim)
        if direct is None or self._random.random() < 0.15:
            return f"Is it true that {self._clauses(claim)[0]}?"
        return sentence(direct, "?")

    def _such(self, *traits: Trait) -> str:
        return f"{self._noun} {self._who} {_joined(traits)}"

    def _breaker(self, rule: Rule) -> str:
        return self._such(*rule.conditions, *(result.opposite for result in rule.results))

    def _common(self, claim: Common) -> str:
        return f"{claim.noun} that every {self._such(claim.condition)} {claim.verb}"

    def _clauses(self, claim: Claim) -> list[str]:
        """The first is the plainest."""
        if isinstance(claim, Fact):
            return [f"{claim.name} {claim.trait.phrase}"]
        if isinstance(claim, Common):
            return [f"there is {'at least one' if claim.holds else 'no'} {self._common(claim)}"]
        such, (result, *others) = self._such(*claim.conditions), claim.results
        if not claim.holds:
            exists = f"there is {indefinite(self._breaker(claim))}"
            return [exists] if others else [f"at least one {such} {result.opposite.phrase}", exists]
        if others:
            return [f"every {such} {result.phrase} or {others[0].phrase} (or both)"]
        if result.negative:
            return [f"no {such} {result.opposite.phrase}", f"there is no {self._breaker(claim)}"]
        return [f"every {such} {_also(result)}", f"every {such} {result.phrase}", f"any {such} {_also(result)}"]

    def _conditionals(self, claim: Claim) -> list[str]:
        if not isinstance(claim, Rule) or not claim.holds or len(claim.results) > 1:
            return []
        one, same = indefinite(self._noun), f"that {self._noun}" if self._who == "who" else "it"
        first, last, result = claim.conditions[0], claim.conditions[-1], claim.results[0].phrase
        plain = f"if {one} {_joined(claim.conditions)}, then {same} {result}"
        if last.negative:
            return [plain, f"if {one} {first.phrase}, then {same} {result}, unless {same} {last.opposite.phrase}"]
        return [plain]

    def _direct_question(self, claim: Claim) -> str | None:
        if isinstance(claim, Fact):
            return None if claim.trait.negative else _inverted(claim.name, claim.trait)
        if isinstance(claim, Common):
            return f"is there at least one {self._common(claim)}" if claim.holds else None
        result, *others = claim.results
        if not claim.holds:
            return f"is there {indefinite(self._breaker(claim))}"
        if others or result.negative:
            return None
        return _inverted(f"every {self._such(*claim.conditions)}", result, "also")
