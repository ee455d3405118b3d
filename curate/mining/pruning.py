"""Which mined rules make sense to a reader, and are worth a reviewer's time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from curate.graph.housekeeping import is_housekeeping
from curate.graph.store import Graph
from curate.graph.traits import Traits
from curate.graph.types import Types
from curate.graph.wordings import Wordings, load_wordings
from curate.logic.rules import Atom, Rule
from curate.mining.converses import converses, rewritings
from curate.mining.measures import MinedRule
from curate.mining.miner import mine
from curate.mining.readings import readings
from curate.mining.settings import MiningSettings, Resources

MIN_HEAD_OBJECTS = 3  # with fewer, a rule may only say that most of the graph is about one country or language
MIN_NEGATION_PCA = 0.98  # under it are rules such as "a native speaker of a language does not write in it"
MIN_OPPOSING_PCA = 0.9
_DENSE = 0.1  # of all pairs of its subjects and objects. Most countries have diplomatic relations, whatever else holds
_FEWEST_SUITED = 2  # cases. A rule is worded for those, so the others do no harm
_MANY_NEIGHBOURS = 2  # for each subject; a spouse or a partner is about one
_IMPLICATIONS = MiningSettings(templates=("subrelation", "symmetric", "inverse"), min_support=3, examples=0)


def prune(
    graph: Graph, rules: Sequence[MinedRule], resources: Resources | None = None, wordings: Wordings | None = None
) -> list[MinedRule]:
    """`rules`, in order, without those that are dull, make no sense, or say the same as another.

    Of rules that differ only by a symmetric or inverse relation, or are each other's contrapositive, the one that reads
    most directly stays, and of those the best supported.
    """
    dropped = reasons_to_drop(graph, rules, wordings or load_wordings(), resources)
    return [mined for mined in rules if mined.rule not in dropped]


def reasons_to_drop(
    graph: Graph, rules: Sequence[MinedRule], wordings: Wordings, resources: Resources | None = None
) -> dict[Rule, str]:
    """The rules that `prune` leaves out, each with the reason, as `cause` or `cause: detail`."""
    implications = {mined.rule for mined in mine(graph, _IMPLICATIONS, resources)}
    judge = _Judge(graph, wordings, rules, implications)
    dropped = {mined.rule: reason for mined in rules if (reason := judge.fault(mined))}
    dropped |= _odd_types(graph, wordings, [mined.rule for mined in rules if mined.rule not in dropped], resources)
    dropped |= _special_cases([mined.rule for mined in rules if mined.rule not in dropped], implications)
    return dropped | _repeats([mined for mined in rules if mined.rule not in dropped], converses(implications))


class _Judge:
    """Finds the faults that show in a rule's form and measures."""

    def __init__(self, graph: Graph, wordings: Wordings, mined: Sequence[MinedRule], implications: set[Rule]) -> None:
        self._relations, self._traits, self._implications = graph.relations, Traits.of(graph, wordings), implications
        self._wordings = {id: wordings.get(id, each.label) for id, each in graph.relations.items()}
        self._is_plain, rules = wordings.is_plain, [each.rule for each in mined]
        chains = [rule for rule in rules if rule.template == "chain"]
        varied = {each.rule for each in mined if each.head_objects >= MIN_HEAD_OBJECTS}
        self._passed_on = {(rule.body[1], rule.head) for rule in chains if rule in varied}
        self._transitive = {rule.head[0].relation for rule in chains if len(rule.relations) == 1}
        positive = [*implications, *(rule for rule in rules if not rule.negated)]
        self._linked = {frozenset(pair) for rule in positive for pair in combinations(rule.relations, 2)}

    def fault(self, mined: MinedRule) -> str | None:
        rule = mined.rule
        if any(is_housekeeping(id, self._relations[id].label) for id in rule.relations):
            return "housekeeping relation"
        if mined.head_objects < MIN_HEAD_OBJECTS and not self._holds_of_any_value(rule):
            return f"fewer than {MIN_HEAD_OBJECTS} head objects"
        if rule.template == "negation":
            return self._in_negation(mined)
        if rule.template == "negated_chain":
            return self._in_negated_chain(mined)
        if rule.template == "existential" and rule.body[0].relation in {atom.relation for atom in rule.head}:
            return "says only that there is another"  # whoever has a father has a sibling with that father
        if len(rule.atoms) == 3 and any(self._wordings[id].loose for id in _links(rule)):
            return "too loose a link"  # a film in a French museum is French
        if rule.template == "chain" and self._spreads_without_end(rule):
            return "spreads without end"
        if rule.template == "subrelation" and len({self._wordings[id].statements[0] for id in rule.relations}) == 1:
            return "two relations that read the same"
        if any(self._holds_anyway(id) for id in set(rule.relations) - {atom.relation for atom in rule.body}):
            return "concludes what mostly holds anyway"
        return None

    def _holds_of_any_value(self, rule: Rule) -> bool:
        """Whether a rule that the graph shows for one or two objects can be trusted for others.

        That a coach's sport is the team's holds of any sport. And if films of many countries come from their
        director's, they may come from their costume designer's, provided that a wording vouches for that link.
        """
        if rule.template != "chain":
            return False
        link, source = rule.body
        worded = not self._is_plain(link.relation, self._relations[link.relation].label)
        return source == rule.head[0]._replace(subject="y") or (worded and (source, rule.head) in self._passed_on)

    def _in_negation(self, mined: MinedRule) -> str | None:
        rule, ranks = mined.rule, self._traits.ranks
        if Rule(rule.head, rule.body) in self._implications:
            return "forbids what implies its body"  # child(x,y) -> !mother(y,x)
        circular = self._traits.circular((atom.subject, atom.relation, atom.object) for atom in rule.atoms)
        if circular and all(ranks[id].stated for id in rule.relations):
            return None  # the wordings vouch for it, so its exceptions are the graph's errors
        if self._says_much_the_same(rule.body[0], rule.head[0]):
            return "forbids a near synonym"  # what is located in a region does not lie in it
        if mined.pca_confidence < MIN_NEGATION_PCA:
            return f"negation with many exceptions: PCA confidence {mined.pca_confidence:.2f}"
        if len(rule.relations) == 2 and frozenset(rule.relations) not in self._linked:
            return "negation of an unrelated relation"  # a film's cast do not compose its music: so what?
        return None

    def _says_much_the_same(self, *atoms: Atom) -> bool:
        """Whether each puts x on the same side of y, in one stated order."""
        ranks = [(self._traits.ranks.get(atom.relation), atom.subject == "x") for atom in atoms]
        sides = [(rank.order, rank.subject_above == is_x) for rank, is_x in ranks if rank and rank.stated]
        return len(sides) == len(atoms) and len(set(sides)) == 1

    def _in_negated_chain(self, mined: MinedRule) -> str | None:
        """One says something where two linked things differ in their one value, as twinned towns do in country."""
        (link, other), (head,) = mined.rule.body, mined.rule.head
        compares = other == head._replace(subject="y") and link.relation != head.relation
        if not compares or head.relation not in self._traits.single_valued:
            return "negated chain that compares no single values"
        if mined.pca_confidence < MIN_OPPOSING_PCA:
            return f"negation with many exceptions: PCA confidence {mined.pca_confidence:.2f}"
        return None

    def _spreads_without_end(self, rule: Rule) -> bool:
        """A region that contains whatever borders its towns contains the whole map. Siblings, in contrast, run out."""
        (head,) = rule.head
        links = _links(rule)
        if len(links) != 1 or links[0] not in self._traits.symmetric or head.relation in self._traits.single_valued:
            return False
        link = self._relations[links[0]]
        return link.facts > _MANY_NEIGHBOURS * link.subjects and link.id not in self._transitive

    def _holds_anyway(self, id: str) -> bool:
        relation = self._relations[id]
        return id in self._traits.symmetric and relation.facts > max(
            _DENSE * relation.subjects * relation.objects, 10 * relation.subjects
        )


def _links(rule: Rule) -> list[str]:
    """The relations of the body that the head lacks."""
    concluded = {atom.relation for atom in rule.head}
    return [atom.relation for atom in rule.body if atom.relation not in concluded]


def _odd_types(graph: Graph, wordings: Wordings, rules: Sequence[Rule], resources: Resources | None) -> dict[Rule, str]:
    """Rules that apply a relation to kinds of thing that it is not for, as in "[language] is in [country]"."""
    found = readings(graph, rules, wordings, Types(graph, wordings), resources)
    return {
        rule: f"odd types: the wordings suit {each.suited} of {each.sampled} cases"
        for rule, each in zip(rules, found, strict=True)
        if each.suited < min(_FEWEST_SUITED, each.sampled)
    }


def _special_cases(rules: Sequence[Rule], implications: Iterable[Rule]) -> dict[Rule, str]:
    """Negations of two relations that follow from a wider one. Nobody marries a parent, so why speak of mothers?"""
    wider = defaultdict(list)
    for implication in implications:
        if implication.template != "symmetric":
            wider[implication.body[0].relation].append(implication)
    both_ways, known = converses(implications), set(rules)

    def widened(atom: Atom) -> Iterator[Atom]:
        yield atom
        for each in wider[atom.relation]:
            if (name := each.head[0].relation) not in both_ways.get(atom.relation, ()):
                ends = atom.variables if each.template == "subrelation" else atom.variables[::-1]
                yield Atom(name, *ends)

    dropped = {}
    for rule in rules:
        if rule.template == "negation" and len(rule.relations) == 2:
            others = {Rule((body,), (head,), True) for body in widened(rule.body[0]) for head in widened(rule.head[0])}
            if general := known.intersection(others) - {rule}:
                dropped[rule] = f"follows from another: {min(general)}"
    return dropped


def _repeats(rules: Sequence[MinedRule], turned: Mapping[str, list[str]]) -> dict[Rule, str]:
    kept: set[Rule] = set()
    dropped = {}
    for mined in sorted(rules, key=lambda m: (_reversed_atoms(m.rule), -m.support, -m.confidence, m.rule)):
        if same := kept.intersection(rewritings(mined.rule, turned)) - {mined.rule}:
            dropped[mined.rule] = f"says the same as another: {min(same)}"
        else:
            kept.add(mined.rule)
    return dropped


def _reversed_atoms(rule: Rule) -> int:
    return sum(atom.subject > atom.object for atom in rule.atoms)
