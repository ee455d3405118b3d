"""Planting arguments, about the query and about other subjects. Nothing here knows which candidate will win."""

from collections.abc import Collection, Sequence

from curate.families.iknow.contests import Argument, Contest
from curate.families.iknow.draft import Draft
from curate.families.iknow.entities import Role
from curate.families.iknow.rulebook import Rulebook, Scheme, Stance, Topic
from curate.families.iknow.tangles import is_tidy
from curate.families.iknow.targets import Aim, Target
from curate.graph.nouns import with_broader
from curate.logic.rules import Rule

# At each scale:
_DEPTHS = ((1, 1, 2), (1, 1, 2, 2, 3), (1, 1, 2, 3, 3, 4))  # of a candidate's first argument
_CONTESTS = ((3, 4), (4, 5), (4, 5, 6))

_OWN_RULES = 2  # a candidate's further arguments apply rules that are in use, so that larger items have no more rules
_WRONG_WAY = 0.3  # the share of candidates that also get a chain with a link the wrong way round
_NEW_CANDIDATE = 0.25


class _Planter:
    """Adds arguments to one contest."""

    def __init__(self, draft: Draft, topic: Topic, candidates: list[str], target: Target) -> None:

        self.draft, self.topic, self.target, self.candidates = draft, topic, target, candidates
        self.query = draft.new_entity(topic.subject), topic.relation
        self.arguments: list[Argument] = []
        self._near = self.query[0] if draft.queries else None
        draft.queries.add(self.query)
        draft.give(self.query[0], frozenset([Role("subject", topic.relation)]))
        for candidate in candidates:
            draft.give(candidate, frozenset([Role("object", topic.relation)]))

    def add(self, candidate: str, schemes: Sequence[Scheme], preferred: Collection[Rule] = (), depth: int = 1) -> bool:
        """An argument by one of the schemes, those of the preferred rules first."""
        fact = (*self.query, candidate)
        for scheme in self.draft.suitable(schemes, fact, preferred, most=4):
            argued = self.draft.argue(scheme, fact, depth, self.target.barred(self.topic.relation))
            if argued and (self.target.conflict or _can_all_be_obeyed(argued[1])) and is_tidy(argued[0], self._near):
                self.draft, rules = argued
                if scheme.stance != "misses":
                    self.arguments.append(Argument(candidate, scheme.stance, rules))
                return True
        return False

    def done(self) -> tuple[Draft, Contest]:
        for candidate in self.candidates:
            self.draft.conclude((*self.query, candidate))
        return self.draft, Contest(self.query, self.candidates, self.arguments)

    def schemes(self, stance: Stance, among: Collection[Rule] | None = None) -> list[Scheme]:
        return [each for each in self.draft.book.schemes(self.topic, stance) if among is None or each.rule in among]

    def foreign_rules(self, candidate: str) -> set[Rule]:
        """The rules that end the other candidates' arguments."""
        return {each.rules[0] for each in self.arguments if each.candidate != candidate}

    def support(self, candidate: str) -> bool:
        """Another argument for a candidate of the query. The first is the deepest."""
        book, target, rng = self.draft.book, self.target, self.draft.rng
        earlier = [each for each in self.arguments if each.candidate == candidate and each.stance == "supports"]
        if target.depth:
            depths = range(rng.randint(1, (target.depth + 1) // 2), 0, -1) if earlier else [target.depth]
        elif earlier:  # as deep as the first, or else a rival with few arguments would be the one with no short one
            depths = range(min(len(earlier[0].rules), 2), 0, -1)
        else:
            depths = range(rng.choice(_DEPTHS[target.scale]), 0, -1)
        used = {each.rules[0] for each in self.arguments}
        unfit = set[Rule]()
        if not target.conflict and len(self.candidates) > 1:  # the rules of all candidates but one are hidden
            unfit = {*self.foreign_rules(candidate), *book.taken_for_granted}
        elif target.conflict and not target.weights_decide:  # a rival wins by showing one more rule of its own
            unfit = used if len(earlier) < _OWN_RULES else self.foreign_rules(candidate)
        for depth in depths:
            schemes = book.reaches(self.topic, depth, target.barred(self.topic.relation))
            schemes = [scheme for scheme in schemes if scheme.rule not in unfit]
            preferred = {scheme.rule for scheme in schemes} - used if len(earlier) < _OWN_RULES else used
            if earlier and target.conflict and not target.weights_decide:
                # The winner will show more arguments than its rivals, and must not stand out by their forms.
                form = _form(earlier[0].rules[0])
                preferred = {rule for rule in preferred if _form(rule) == form} or preferred
            if self.add(candidate, schemes, preferred, depth):
                return True
        return False

    def object(self, candidate: str, among: Collection[Rule] | None = None, denials: bool = True) -> bool:
        """A denial of the candidate or, failing that, a confirmation of it, which counts against all the others."""
        taken = {each.rules[0] for each in self.arguments if each.stance != "supports" and each.candidate != candidate}
        stances: list[Stance] = ["denies", "confirms"] if denials else ["confirms"]
        return any(
            self.add(candidate, [scheme for scheme in self.schemes(stance, among) if scheme.rule not in taken])
            for stance in stances
        )


def _form(rule: Rule) -> tuple[int, bool, bool]:
    """Its number of premises, whether one has the head's relation, and whether one points at the head's subject."""
    head = rule.head[0]
    return (
        len(rule.body),
        any(atom.relation == head.relation for atom in rule.body),
        any(atom.object == head.subject for atom in rule.body),
    )


def _can_all_be_obeyed(rules: Sequence[Rule]) -> bool:
    """Any loose fact breaks an existential rule."""
    return all(len(rule.head) == 1 for rule in rules)


def plant_query(draft: Draft, topic: Topic, target: Target, aim: Aim) -> tuple[Draft, Contest] | None:
    """A subject, and like arguments for each of its candidates."""
    rng, candidates = draft.rng, [draft.new_entity(topic.object) for _ in range(aim.candidates)]
    planter = _Planter(draft, topic, candidates, target)
    if not all(planter.support(candidate) for candidate in candidates):
        return None
    wanted = dict.fromkeys(candidates, aim.arguments - 1)
    # Under equal weights, one objection can only even out one more argument.
    objections = 2 if target.variant.weighting == "equal" and target.scale else 1
    for candidate in rng.sample(candidates, len(candidates)) * objections if target.conflict else ():
        if planter.object(candidate, denials=aim.denials):
            # While there is room, give an objection an argument to outweigh.
            denied = planter.arguments[-1].stance == "denies"
            opposed = candidate if denied else rng.choice([each for each in candidates if each != candidate])
            wanted[opposed] -= wanted[opposed] > 0 and planter.support(opposed)
        elif aim.needs_objection and all(each.stance == "supports" for each in planter.arguments):
            return None
    for turn in range(aim.arguments - 1, 0, -1):
        for candidate in rng.sample(candidates, len(candidates)):
            if wanted[candidate] >= turn and not planter.support(candidate):
                wanted[candidate] = 0
    for candidate in candidates:
        if rng.random() < _WRONG_WAY and topic.subject != "person":  # turning kinship round collapses generations
            planter.add(candidate, planter.schemes("misses", planter.draft.rules))
    return planter.done()


def add_spare_rules(draft: Draft, target: Target) -> Draft:
    """More rules, which share relations with those in use and have no say on the query.

    Those about the same kinds of thing, with few new relations, are preferred. They name the decoys' relations, and
    need no more facts.
    """
    book, rng, spare = draft.book, draft.rng, list[Rule]()
    relations = dict.fromkeys(fact[1] for fact in (*draft.facts, *draft.derived))
    present = {Role("type", noun) for kind in draft.kinds.values() for noun in with_broader(kind)}
    wanted = max(target.rules or 0, 4) - (2 if target.conflict else 1)

    def strangers(rule: Rule) -> int:
        return sum(not types or not types <= present for types in book.types[rule].values())

    def strangeness(rule: Rule) -> float:
        return sum(atom.relation not in relations for atom in rule.body) + 2 * strangers(rule) + rng.random()

    for turn in range(4 * wanted):
        near = [
            rule
            for relation in rng.choices(list(relations), k=4)
            for rule in rng.choices(book.sharing[relation], k=2)
            if rule not in draft.rules
            and (turn >= 3 * wanted or not strangers(rule))
            and _can_all_be_obeyed([rule])
            and not _goes_without_saying(rule, book)
            and not (rule.negated and any(each.negated for each in spare))
        ]
        if near:
            rule = min(near, key=strangeness)
            trial = draft.copy()
            trial.rules[rule] = None
            can_fire = all(atom.relation in relations for atom in rule.body)
            if not can_fire or is_tidy(trial):
                draft = trial
                spare.append(rule)
                relations |= dict.fromkeys(atom.relation for atom in rule.body)
        if len(spare) == wanted:
            break
    return draft


def _goes_without_saying(rule: Rule, book: Rulebook) -> bool:
    """As that what one owns is owned by one, or that nobody marries their mother. It is odd as a rule of thumb."""
    if rule.template == "negation":
        return len(rule.relations) > 1
    return rule.template == "inverse" and rule in book.taken_for_granted


def plant_others(draft: Draft, main: Contest, target: Target) -> tuple[Draft, list[Contest]]:
    """The query's contest and some more, for the new facts to be about. They apply the rules that are in use."""
    book, rng, contests = draft.book, draft.rng, [main]
    own = Topic(main.query[1], draft.kinds[main.query[0]], draft.kinds[main.candidates[0]])
    rules = draft.rules if target.conflict else {each.rules[0]: None for each in main.arguments}
    topics = [
        topic
        for relation in dict.fromkeys(rule.head[0].relation for rule in rules if not rule.negated)
        if relation in book.single_valued
        for topic in book.topics(relation)
        if sum(scheme.rule in rules for scheme in book.schemes(topic, "supports")) > 1
    ]
    wanted, failures, others = rng.choice(_CONTESTS[target.scale]), 0, list[_Planter]()
    while 1 + len(others) < wanted and failures < 4:
        topic = rng.choice(topics) if topics and (failures % 2 or rng.random() < 0.25) else own
        if planter := _plant_other(draft.copy(), topic, rules, main, target):
            draft = planter.draft
            others.append(planter)
        else:
            failures += 1
    # What room is left goes to objections, and to arguments for them to outweigh.
    for planter in others:
        planter.draft = draft
        if target.conflict and target.scale:
            planter.object(rng.choice(planter.candidates), rules)
            planter.add(rng.choice(planter.candidates), planter.schemes("supports", rules))
        draft, contest = planter.done()
        contests.append(contest)
    return draft, contests


def _plant_other(draft: Draft, topic: Topic, rules: Collection[Rule], main: Contest, target: Target) -> _Planter | None:
    rng, role = draft.rng, Role("object", topic.relation)
    count = min(len(main.candidates), 2)
    known = draft.playing(topic.object, role)
    candidates = rng.sample(known, min(len(known), count))
    if (target.scale == 2 or count == 1) and rng.random() < _NEW_CANDIDATE and draft.has_spare(topic.object, role):
        candidates = candidates[1:]
    candidates += [draft.new_entity(topic.object) for _ in range(count - len(candidates))]
    planter = _Planter(draft, topic, candidates, target)

    def support(candidate: str) -> bool:
        taken = planter.foreign_rules(candidate)
        if not target.conflict:
            taken = _shown_with(taken, main)
        return planter.add(candidate, [each for each in planter.schemes("supports", rules) if each.rule not in taken])

    if not all(map(support, rng.sample(candidates, count))):
        return None
    return planter


def _shown_with(rules: set[Rule], main: Contest) -> set[Rule]:
    """These rules, and the others that argue for the same candidate of the query."""
    sides = {each.candidate for each in main.arguments if each.rules[0] in rules}
    return rules | {each.rules[0] for each in main.arguments if each.candidate in sides}
