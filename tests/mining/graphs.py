"""Small graphs, and the measures of a rule on them by trying every binding."""

import random
from itertools import product

from curate.graph.sources import load_graph
from curate.logic.rules import parse_rule


def store(folder, facts):
    """A stored graph of (subject, relation, object) triples."""
    folder.mkdir(exist_ok=True)
    path = folder / "facts.tsv"
    path.write_text("subject\trelation\tobject\n" + "".join("\t".join(fact) + "\n" for fact in facts))
    return load_graph([path], None, folder / "graphs")


def random_facts(seed):
    """Sparse or dense, with hubs and loops."""
    rng = random.Random(seed)
    entities = [f"Q{n}" for n in range(rng.randint(3, 9))]
    weights = [rng.choice([1, 1, 5]) for _ in entities]
    pairs = [rng.choices(entities, weights, k=2) for _ in range(rng.randint(10, 60))]
    return sorted({(s, rng.choice("abc"), o) for s, o in pairs})


def all_rules(relations):
    for a, b in product(relations, repeat=2):
        texts = [f"{a}(y,x) -> {b}(x,y)", f"{a}(x,y) -> !{b}(y,x)"]
        if a != b:
            texts += [f"{a}(x,y) -> {b}(x,y)", f"{a}(x,y) -> !{b}(x,y)"]
        for c in relations:
            texts.append(f"{c}(x,z) -> exists y: {a}(x,y) & {b}(y,z)")
            texts += [f"{a}({m}) & {b}({n}) -> {c}(x,z)" for m, n in product(("x,y", "y,x"), ("y,z", "z,y"))]
        yield from map(parse_rule, texts)


class BruteForce:
    def __init__(self, facts, reflexive):
        self.facts = {(s, r, o) for s, r, o in facts if reflexive or s != o}
        self.entities = sorted({entity for s, _, o in facts for entity in (s, o)})
        self.reflexive = reflexive

    def true(self, atoms, binding):
        return all((binding[a.subject], a.relation, binding[a.object]) in self.facts for a in atoms)

    def bindings(self, rule):
        """Those that satisfy the body."""
        for values in product(self.entities, repeat=len(rule.variables)):
            binding = dict(zip(rule.variables, values, strict=True))
            if self.true(rule.body, binding) and (self.reflexive or len(set(values)) == len(values)):
                yield binding

    def supporting(self, rule):
        return [binding for binding in self.bindings(rule) if self.true(rule.head, binding) != rule.negated]

    def pairs(self, rule):
        """The body's pairs, and the supporting ones."""
        last = rule.variables[-1]
        if len(rule.body) == 1:
            atom = rule.body[0]
            body = {(s, o) if atom.subject == "x" else (o, s) for s, r, o in self.facts if r == atom.relation}
        else:
            body = {(binding["x"], binding[last]) for binding in self.bindings(rule)}
        return body, {(binding["x"], binding[last]) for binding in self.supporting(rule)}

    def side(self, atom, variable):
        return {s if variable == atom.subject else o for s, r, o in self.facts if r == atom.relation}

    def measures(self, rule):
        """Support, body size, PCA confidence, head coverage and head objects."""
        body, support = self.pairs(rule)
        head = rule.head[-1]
        functional = max(head.variables, key=lambda variable: len(self.side(head, variable)))
        sides = [(head, functional)] if len(rule.head) == 1 else list(zip(rule.head, "xz", strict=True))
        informed = {pair for pair in body if all(pair[v != "x"] in self.side(atom, v) for atom, v in sides)}
        head_facts = sum(r == head.relation for _, r, _ in self.facts)
        coverage = None if rule.negated or rule.template == "existential" else len(support) / max(head_facts, 1)
        objects = {pair[head.object != "x"] for pair in support}
        return len(support), len(body), len(support & informed) / max(len(informed), 1), coverage, len(objects)

    def same_kinds(self, rule):
        sides = [[self.side(atom, variable) for atom in rule.atoms] for variable in "xy"]
        return all(a and b and len(a & b) >= max(min(len(a), len(b)) / 2, len(a) / 10, len(b) / 10) for a, b in sides)


def measures(mined):
    return mined.support, mined.body_size, mined.pca_confidence, mined.head_coverage, mined.head_objects


def families(count=14):
    """Couples with two children each, who live in three countries."""
    facts = []
    for n in range(count):
        wife, husband, town = f"Wife {n}", f"Husband {n}", f"Town {n}"
        facts += [(wife, "spouse", husband), (husband, "spouse", wife), (town, "country", f"Land {n % 3}")]
        facts += [(wife, "born_in", town), (wife, "citizen", f"Land {n % 3}"), (wife, "speaks", "Esperanto")]
        facts += [(town, "language", "Esperanto"), (wife, "different_from", f"Other {n}")]
        facts += [(f"Other {n}", "different_from", wife)]
        for child in (f"Daughter {n}", f"Son {n}"):
            facts += [fact for p in (wife, husband) for fact in ((p, "child", child), (child, "parent", p))]
            facts.append((child, "mother", wife))
    return facts


def write_rdf(path, facts):
    """Facts between Wikidata ids as N-Triples. An object may also be a term in full."""
    wd = "http://www.wikidata.org"
    objects = (f"<{wd}/entity/{o}>" if o[0] == "Q" else o for *_, o in facts)
    lines = (f"<{wd}/entity/{s}> <{wd}/prop/direct/{r}> {o} .\n" for (s, r, _), o in zip(facts, objects, strict=True))
    path.write_text("".join(lines))
    return path
