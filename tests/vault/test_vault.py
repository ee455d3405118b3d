import random
import sqlite3
import subprocess
import sys

import pytest

from curate.errors import InputError
from curate.logic.fol import Undecided, entailment, parse_formula, print_formula, satisfiable
from curate.vault import Belief, Vault, checking, witness

PENGUIN = ["∀x (Bird(x) → CanFly(x))", "Bird(penguin)", "¬CanFly(penguin)"]

PLAIN = [
    "{A}({a})",
    "{A}({a})",
    "¬{A}({a})",
    "R({a}, {b})",
    "¬R({a}, {b})",
    "{A}({a}) ∨ {B}({b})",
    "{A}({a}) ⊕ {B}({b})",
    "∀x ({A}(x) → {B}(x))",
    "∀x ({A}(x) → ¬{B}(x))",
    "∀x (¬{A}(x) → {B}(x))",
    "∀x ({A}(x) ↔ ¬{B}(x))",
    "∀x ({A}(x) → {B}(x) ∨ R(x, {a}))",
    "∀x ∀y (R(x, y) ∧ {A}(x) → {B}(y))",
    "∀x ∀y ∀z (R(x, y) ∧ R(y, z) → R(x, z))",
    "∀x ¬R(x, x)",
    "∃x ({A}(x) ∧ ¬{B}(x))",
    "¬∀x {A}(x)",
    "(∀x {A}(x)) ∨ (∀x {B}(x))",
    "∀x ((∃y R(x, y)) → {A}(x))",
]
AWKWARD = [
    "∀x (x = {a} ∨ x = {b})",
    "∀x ({A}(x) → x = {a})",
    "∀x ∀y ∀z (R(x, y) ∧ R(x, z) → y = z)",
    "{a} = {b} ∨ {A}({a})",
    "{a} ≠ {b}",
    "∃x (x ≠ {a} ∧ {A}(x))",
    "∀x ({A}(x) → ∃y (Owns(x, y) ∧ {B}(y)))",
    "mother({a}) = {b}",
]


@pytest.fixture
def shown_to_z3(monkeypatch):
    """How many formulas each check had that the witness could not settle."""
    sizes = []
    monkeypatch.setattr(
        checking, "satisfiable", lambda them, **how: sizes.append(len(them)) or satisfiable(them, **how)
    )
    return sizes


def statements(seed, shapes, count):
    rng = random.Random(seed)
    for _ in range(count):
        names = dict(zip("ABab", [*rng.sample("PQST", 2), *rng.sample(["ann", "bob", "cy"], 2)], strict=True))
        yield Belief(parse_formula(rng.choice(shapes).format(**names)), confidence=rng.choice([0.5, 0.8]))


def fit(beliefs):
    return satisfiable([belief.formula for belief in beliefs], distinct_names=True)


def texts(beliefs):
    return [print_formula(belief.formula) for belief in beliefs]


def test_the_penguin_core_is_exactly_its_three_beliefs():
    vault = Vault()
    vault.expand("Bird(robin)", PENGUIN[0], "∀x (Bird(x) → Animal(x))", PENGUIN[1], "Swims(penguin)")
    change = vault.expand(PENGUIN[2])
    assert (change.status, texts(change.core), len(vault.beliefs)) == ("conflict", PENGUIN, 5)


@pytest.mark.parametrize("shapes", [PLAIN, PLAIN + AWKWARD], ids=["plain", "awkward"])
def test_verdicts_are_those_of_a_whole_check_and_cores_are_minimal(shapes, shown_to_z3):
    conflicts = 0
    for seed in range(12):
        vault = Vault()
        for belief in statements(seed, shapes, 16):
            held = vault.beliefs
            change = vault.expand(belief)
            assert change.status == ("done" if fit([*held, belief]) else "conflict"), texts([*held, belief])
            if core := change.core:
                conflicts += 1
                assert not fit(core)
                assert all(fit(core[:place] + core[place + 1 :]) for place in range(len(core)))
                assert vault.beliefs == held
    assert conflicts > 20
    assert (not shown_to_z3) == (shapes is PLAIN)


@pytest.mark.parametrize("shapes", [PLAIN, PLAIN + AWKWARD], ids=["plain", "awkward"])
def test_revision_meets_the_postulates(shapes):
    removals = 0
    for seed in range(100, 108):
        vault = Vault()
        for belief in statements(seed, shapes, 16):
            before = vault.beliefs
            change = vault.revise(belief)
            after, [new] = vault.beliefs, change.added
            assert new.formula == belief.formula and new in after, "success"
            assert fit(after), "consistency"
            assert set(after) == {*before, new} - set(change.removed), "inclusion"
            assert bool(change.removed) != fit([*before, belief]), "vacuity"
            assert not any(fit([*after, gone]) for gone in change.removed), "nothing goes needlessly"
            removals += len(change.removed)
    assert removals > 15


def test_after_contraction_the_statement_no_longer_follows():
    removals = 0
    for seed in range(8):
        vault = Vault()
        for belief in statements(seed, PLAIN, 10):
            vault.expand(belief)
        for belief in statements(-seed - 1, PLAIN, 5):
            removals += len(vault.contract(belief).removed)
            assert entailment([each.formula for each in vault.beliefs], belief.formula, distinct_names=True) != "true"
    assert removals > 3


def test_a_domain_size_axiom_is_seen_by_a_belief_that_shares_nothing_with_it():
    vault = Vault()
    assert vault.expand("∀x (x = ann ∨ x = bob)").status == "done"
    assert vault.expand("Tall(cy)").status == "conflict"


BEYOND = [
    "mother({a}) = {b}",
    "mother({a}) = mother({b})",
    "∀x (Owner(x) → ∃y (Owns(x, y) ∧ Pet(y)))",
    "Owner({a}) ∧ ∀y ¬Pet(y)",
    "age({a}) = 20",
    "∀x (age(x) < 18)",
    "∀x (age(x) ≥ 18 → {A}(x))",
    "{a} = 3",
    "{a} > 2",
]


def mixed_vaults_agree_with_z3(seeds):
    """Add and retract at random. Gives the size of the vault at each addition, and the number of conflicts."""
    sizes, conflicts = [], 0
    for seed in seeds:
        vault, rng = Vault(), random.Random(seed)
        for belief in statements(seed, PLAIN + 2 * BEYOND + (AWKWARD if seed % 4 == 0 else []), 14):
            if vault.beliefs and rng.random() < 0.15:
                vault.retract(rng.choice(vault.beliefs))
            both = [*vault.beliefs, belief]
            change = vault.expand(belief)
            assert change.status == ("done" if fit(both) else "conflict"), texts(both)
            assert not (change.core and fit(change.core)), texts(both)
            sizes.append(len(both))
            conflicts += bool(change.core)
    return sizes, conflicts


def test_checking_a_part_gives_the_verdict_of_the_whole(shown_to_z3):
    sizes, conflicts = mixed_vaults_agree_with_z3(range(12))
    assert conflicts > 10
    assert sum(shown_to_z3) < 0.75 * sum(sizes)


def test_z3_sees_only_what_is_linked_to_a_belief_beyond_the_witness(shown_to_z3):
    vault = Vault()
    vault.expand(PENGUIN[0], *(f"Bird(b{number})" for number in range(20)))
    vault.expand("∀x (age(x) ≥ 18 → Adult(x))", "age(b1) = 20", "∀x (Adult(x) → Votes(x))")
    assert vault.expand("Bird(b20)").status == vault.expand("∀x (CanFly(x) → Light(x))").status == "done"
    assert shown_to_z3 == [3]
    assert len(vault.expand("¬Votes(b1)").core) == 4
    assert shown_to_z3 == [3, 4]


@pytest.mark.parametrize(
    "beliefs",
    [
        ["∀x (x = ann ∨ x = bob)", "age(ann) = 20"],
        ["∀x (x = mother(ann))", "Tall(ann)", "¬Tall(bob)"],
        ["∀x ∀y (x = y)", "mother(ann) ≠ father(ann)"],
        ["∀x (Twin(x) → x = ann)", "∀x Twin(x)", "mother(ann) ≠ ann"],
        ["n = 3", "m = 3", "Odd(n)", "¬Odd(m)"],
    ],
    ids=lambda beliefs: beliefs[0],
)
def test_beliefs_with_no_predicate_in_common_can_conflict(beliefs):
    vault = Vault()
    assert [vault.expand(belief).status for belief in beliefs] == ["done"] * (len(beliefs) - 1) + ["conflict"]


@pytest.mark.parametrize(
    "text",
    [
        "&".join(["P"] * 1500),
        "¬" * 58 + "1 < 2 < 3",
        "∀x " * 58 + "P(x)",
        "|".join(["∀a,b,c,d,e,f,g,h P(a,b,c,d,e,f,g,h)"] * 108),
        '"="(a) ∧ "="(a, a) ∧ ¬"="(b, b)',
    ],
    ids=["longer in print", "deeper in print", "deeper when negated", "many variables", "a predicate named ="],
)
def test_whatever_the_parser_takes_can_be_stored_and_read_again(text, tmp_path):
    with Vault(tmp_path / "beliefs.vault") as vault:
        added = vault.expand(text).added
    with Vault(tmp_path / "beliefs.vault") as vault:
        assert [belief.formula for belief in vault.beliefs] == [parse_formula(text)]
        vault.retract(*added)
        assert vault.support(text) == ([] if "<" in text else None)


def test_a_hard_puzzle_ends_undecided(monkeypatch):
    monkeypatch.setattr(witness, "_MOST_CONFLICTS", 100)
    monkeypatch.setattr(checking, "EFFORT", 0)
    vault = Vault()
    holes = " ∨ ".join(f"In(x, h{number})" for number in range(14))
    vault.expand(f"∀x (Pigeon(x) → {holes})", "∀x, y, h (In(x, h) ∧ In(y, h) → x = y)")
    assert vault.expand(" ∧ ".join(f"Pigeon(p{number})" for number in range(15))).status == "undecided"


def test_numbers():
    vault = Vault()
    vault.expand("∀x (age(x) ≥ 18 → Adult(x))", "age(ann) = 20", "Tall(ann)")
    assert len(vault.expand("¬Adult(ann)").core) == 3


def test_a_contraction_that_would_leave_a_conflict_is_refused():
    vault = Vault()
    vault.expand("n > 3", "n = m ∨ Odd(m)", "¬Odd(m)")
    assert vault.contract("n > 3").status == "conflict"
    assert fit(vault.beliefs)


def test_the_least_confident_goes_with_its_dependents():
    vault = Vault()
    rule, bird = vault.expand(PENGUIN[0], Belief(parse_formula(PENGUIN[1]), confidence=0.3)).added
    [nest] = vault.expand(Belief(parse_formula("Nests(penguin)"), premises=(bird.id,))).added
    [eggs] = vault.expand(Belief(parse_formula("LaysEggs(penguin)"), premises=(nest.id,))).added
    assert vault.support("CanFly(penguin)") == [rule, bird]
    assert vault.revise(PENGUIN[2]).removed == (bird, nest, eggs)
    with pytest.raises(InputError, match="does not hold"):
        vault.expand(Belief(parse_formula("Sits(penguin)"), premises=(nest.id,)))


def test_fixed_beliefs_contradictions_and_tautologies_are_conflicts():
    vault = Vault()
    vault.expand("Wet(ann)", Belief(parse_formula("Dry(bob)"), fixed=True))
    before = vault.beliefs
    assert vault.revise("¬Wet(ann)", "¬Dry(bob)").status == "conflict"
    assert vault.revise("Hot(ann) ∧ ¬Hot(ann)").status == "conflict"
    assert vault.contract("Wet(ann) ∨ ¬Wet(ann)").status == "conflict"
    assert vault.beliefs == before
    assert vault.expand("¬Wet(ann)").status == "conflict"


def test_what_the_solver_cannot_decide_stays_out(monkeypatch):
    def give_up(*_, **__):
        raise Undecided("too hard")

    monkeypatch.setattr(checking, "satisfiable", give_up)
    vault = Vault()
    assert (vault.expand("age(ann) > 3").status, vault.beliefs) == ("undecided", [])


def test_too_many_instances_fall_back_to_the_whole_check(monkeypatch):
    monkeypatch.setattr(witness, "_MOST_MATCHES", 10)
    vault = Vault()
    vault.expand(*(f"Bird(b{number})" for number in range(20)))
    assert vault.expand(PENGUIN[0]).status == "done"
    assert len(vault.expand("¬CanFly(b7)").core) == 3


def test_processes_share_a_vault(tmp_path):
    path = tmp_path / "beliefs.vault"
    with Vault(path) as vault:
        vault.expand(PENGUIN[0], "Fish(penguin)")
        script = "import sys; from curate.vault import Vault; Vault(sys.argv[1]).revise('¬Fish(penguin)', sys.argv[2])"
        subprocess.run([sys.executable, "-c", script, path, PENGUIN[1]], check=True)
        assert texts(vault.expand(PENGUIN[2]).core) == PENGUIN
        held = vault.beliefs
    assert texts(held) == [PENGUIN[0], "¬Fish(penguin)", PENGUIN[1]]
    with Vault(path) as again:
        assert again.beliefs == held


def test_a_revision_that_cannot_be_stored_changes_nothing(tmp_path):
    vault = Vault(tmp_path / "beliefs.vault")
    vault.expand(*PENGUIN[:2])
    vault._storage.db.execute("CREATE TEMP TRIGGER full BEFORE INSERT ON beliefs BEGIN SELECT RAISE(FAIL, 'full'); END")
    with pytest.raises(sqlite3.Error, match="full"):
        vault.revise(PENGUIN[2])
    assert texts(vault.beliefs) == texts(Vault(tmp_path / "beliefs.vault").beliefs) == PENGUIN[:2]


def test_other_files_and_newer_formats_are_refused(tmp_path):
    (tmp_path / "notes").write_text("plain text, and enough of it to fill a header" * 9)
    sqlite3.connect(tmp_path / "other").execute("CREATE TABLE t (x)")
    Vault(tmp_path / "newer")._storage.db.execute("PRAGMA user_version = 2")
    for name, message in {"notes": "cannot be opened", "other": "not a vault", "newer": "Upgrade"}.items():
        with pytest.raises(InputError, match=message):
            Vault(tmp_path / name)
