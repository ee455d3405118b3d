"""Reading a formula back into English, by rule and with no model, for reviewers and for back-translation.

The reading is literal. Names give the words (`TakesAspirin(x)` is "x takes aspirin", `Bird(x)` is "x is a bird"), and
brackets stay wherever plain English would leave the scope open.
"""

import re
from functools import lru_cache

from curate.logic.fol import formulas as f

AUXILIARIES = frozenset(["is", "was", "can", "may", "must", "will", "should", "could", "would"])
_PREPOSITIONS = frozenset(
    [
        "about",
        "above",
        "after",
        "against",
        "at",
        "before",
        "below",
        "between",
        "by",
        "for",
        "from",
        "in",
        "inside",
        "into",
        "near",
        "of",
        "on",
        "over",
        "than",
        "to",
        "under",
        "with",
        "within",
        "without",
    ]
)
_ADJECTIVE = re.compile(
    r".*(ed|ing|ous|ive|[ai]ble|ful|less|ic|ical|[^m]al)|odd|even|prime|red|green|blue|black|white|big|small|young|old"
    r"|safe|happy|kind|cold|hot|tall|round|valid|guilty|open|dead|rich|smart|mortal"
)
_RELATIONS = {
    "=": ("is", "is not"),
    "≠": ("is not", "is"),
    "<": ("is less than", "is not less than"),
    "≤": ("is at most", "is more than"),
    ">": ("is more than", "is not more than"),
    "≥": ("is at least", "is less than"),
}
_DENIALS = {"can": "cannot", "must": "does not have to", "should": "need not"}  # "must not" would say more
_OPERATIONS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by", "mod": "modulo"}


def read_back(formula: f.Formula) -> str:
    """One English sentence that says what the formula says."""
    text = _clause(formula)
    keep_case = len(text.split(" ", 1)[0]) == 1  # "x" and "X" may be different things
    return f"{text if keep_case else text[0].upper() + text[1:]}."


def split_verb(phrase: str) -> tuple[str, str]:
    """A third-person verb phrase as its auxiliary and the rest: "takes aspirin" is ("does", "take aspirin")."""
    verb, space, rest = phrase.partition(" ")
    if verb in AUXILIARIES:
        return verb, rest
    if verb == "has" and re.match(r"been\b|\w{2,}[^e]ed( (an?|the|to|for|in|on|with)\b|$)", rest):
        return verb, rest
    stem = "have" if verb == "has" else re.sub(r"(?<=\w\w)ies$", "y", verb)
    return "does", re.sub(r"(?:(?<=ss|ch|sh|zz)|(?<=[xo]))es$|(?<!s)s$", "", stem) + space + rest


def deny(phrase: str) -> str:
    """The negative of a third-person verb phrase."""
    auxiliary, rest = split_verb(phrase)
    return f"{_DENIALS.get(auxiliary, auxiliary + ' not')} {rest}".rstrip()


def words_of(name: str) -> list[str]:
    """The words of a symbol, in lower case but for initials."""
    spaced = re.sub(
        r"(?<=[a-z])(?=[A-Z])|(?<=[a-z]{2})(?=[0-9])|(?<=[A-Z0-9])(?=[A-Z][a-z])|(?<=Is)(?=[A0-9])|_", " ", name
    )
    return [word if word.isupper() and word != "A" else word.lower() for word in spaced.split()] or [repr(name)]


def _term(term: f.Term, inner: bool = False) -> str:
    match term:
        case f.Variable(name):
            return name
        case f.Constant(name):
            return name if len(name) == 1 else " ".join(word[0].upper() + word[1:] for word in words_of(name))
        case f.Number(value):
            return f"{value:f}"
        case f.Function(name, arguments):
            listed = " and ".join(_term(argument, True) for argument in arguments)
            return f"the {' '.join(words_of(name)).removesuffix(' of')} of {listed}"
    text = f"{_term(term.left, True)} {_OPERATIONS[term.operator]} {_term(term.right, True)}"
    return f"({text})" if inner else text


def _verb_phrase(atom: f.Predicate) -> str:
    words = words_of(atom.name)
    phrase = " ".join(words)
    others = " and ".join(_term(argument, True) for argument in atom.arguments[1:])
    if words[0] in AUXILIARIES or re.fullmatch(r".*[^su]s|has", words[0]):
        return f"{phrase} {others}".rstrip()
    if others:
        return f"is {phrase} {others}" if words[-1] in _PREPOSITIONS else f"has the relation “{phrase}” to {others}"
    if _PREPOSITIONS.intersection(words) or _ADJECTIVE.fullmatch(words[-1]):
        return f"is {phrase}"
    return f"is {_indefinite(phrase)}"


@lru_cache(maxsize=1024)
def _indefinite(noun: str) -> str:
    import inflect  # seconds to import

    return inflect.engine().a(noun)


def _literal(formula: f.Formula) -> tuple[f.Term, str] | None:
    """The subject and the verb phrase of an atom or a negated atom."""
    negated = isinstance(formula, f.Not)
    match formula.body if isinstance(formula, f.Not) else formula:
        case f.Predicate(_, (subject, *_)) as atom:
            return subject, deny(_verb_phrase(atom)) if negated else _verb_phrase(atom)
        case f.Comparison(relation, left, right):
            return left, f"{_RELATIONS[relation][negated]} {_term(right)}"
        case f.IsInteger(term):
            return term, "is not an integer" if negated else "is an integer"
    return None


def _about(variable: str, formula: f.Formula) -> str | None:
    """A conjunction of literals as one verb phrase, if the variable is the subject of each and is nowhere else."""
    phrases = []
    for part in formula.parts if isinstance(formula, f.And) else (formula,):
        literal = _literal(part)
        subject = f.Variable(variable)
        if literal is None or literal[0] != subject or list(f.walk(part)).count(subject) > 1:
            return None
        phrases.append(literal[1])
    return " and ".join(phrases)


def _quantified(formula: f.ForAll | f.Exists) -> str:
    name, body = formula.variable, formula.body
    phrase = _about(name, body)
    if isinstance(formula, f.Exists):
        return f"something {phrase}" if phrase else f"there is some {name} such that {_clause(body)}"
    if isinstance(body, f.Not) and (denied := _about(name, body.body)):
        return f"nothing both {denied}" if isinstance(body.body, f.And) else f"nothing {denied}"
    if isinstance(body, f.Implies) and (condition := _about(name, body.left)) and (result := _about(name, body.right)):
        return f"if anything {condition}, it {result}"
    return f"everything {phrase}" if phrase else f"for every {name}, {_clause(body)}"


def _clause(formula: f.Formula) -> str:
    if literal := _literal(formula):
        return f"{_term(literal[0])} {literal[1]}"
    match formula:
        case f.Predicate(name):
            return f"“{' '.join(words_of(name))}” holds"
        case f.Truth(value):
            return "a truth holds" if value else "a contradiction holds"
        case f.Not(f.Exists(name, body)):
            return _quantified(f.ForAll(name, f.negate(body)))
        case f.Not(body):
            return f"it is not the case that {_part(body)}"
        case f.And(parts):
            return " and ".join(map(_part, parts))
        case f.Or(parts):
            return " or ".join(map(_part, parts))
        case f.Xor(left, right):
            return f"either {_part(left)} or {_part(right)}, but not both"
        case f.Implies(left, right):
            return f"if {_part(left, f.And, f.Or)}, then {_part(right, f.And, f.Or, f.ForAll, f.Exists)}"
        case f.Iff(left, right):
            return f"{_part(left)} if and only if {_part(right)}"
    assert isinstance(formula, f.ForAll | f.Exists)
    return _quantified(formula)


def _part(formula: f.Formula, *clear: type) -> str:
    """A clause inside another: bracketed, unless it is simple or of a type that is `clear` in its place."""
    simple = _literal(formula) or isinstance(formula, (f.Predicate, f.Truth, *clear))
    return _clause(formula) if simple else f"({_clause(formula)})"
