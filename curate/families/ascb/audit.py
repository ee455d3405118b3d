"""The shortcuts that `release audit` tries on quadruples."""

from curate.core.items import Row
from curate.core.tasks import Audit, Candidate, Learner
from curate.families.ascb.baselines import names_in, words_in
from curate.families.ascb.replies import NAMES
from curate.families.ascb.scoring import RELATIONS
from curate.families.ascb.verifier import denials


def _candidates(input: Row) -> list[list[Candidate]]:
    """Like a model, the learner sees the questions of one relation, and not their places in the quadruple."""
    candidates = []
    for relation in RELATIONS.values():
        first, last = (input[relation.questions[place]] for place in (0, -1))
        seen = {
            "questions": len(relation.questions),
            "more words": len(words_in(last)) - len(words_in(first)),
            "new words": len(set(words_in(last)) - set(words_in(first))),
            "more names": len(names_in(last)) - len(names_in(first)),
            "denials in the first": denials(first),
            "denials in the last": denials(last),
        }
        candidates.append([Candidate(name, seen | {"name": place}) for place, name in enumerate(NAMES[:-1])])
    return candidates


_COUNTS = Learner(
    "sees only how many questions there are, and counts of their words, names and denials",
    _candidates,
    gold=lambda sample: [relation.name for relation in RELATIONS.values()],
    output=lambda input, picked: {"relations": dict(zip(RELATIONS, picked, strict=True))},
)
LISTING = Audit(shortcuts={})
CLASSIFYING = Audit(
    shortcuts={
        "strings": "says Contains where a question has all of the other's words, Disjoint where they differ by a "
        "denial, and otherwise Equivalence",
        "names": "says Contains where a question has one more name or number, Disjoint where only one denies, and "
        "otherwise Equivalence",
    },
    learners={"counts": _COUNTS},
    by=("source",),
)
