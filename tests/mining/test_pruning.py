import pytest

from curate.graph.sources import load_graph
from curate.graph.wordings import load_wordings
from curate.logic.rules import parse_rule
from curate.mining.miner import MiningSettings, mine, score_rules
from curate.mining.pruning import prune, reasons_to_drop
from tests.mining.graphs import families, store

CONTAINS = "contains_administrative_territorial_entity"


@pytest.fixture(scope="module")
def texts(tmp_path_factory):
    graph = store(tmp_path_factory.mktemp("families"), families())
    mined = mine(graph, MiningSettings(min_confidence=0.5))
    return [[str(m.rule) for m in rules] for rules in (mined, prune(graph, mined))]


@pytest.mark.parametrize(
    "rule",
    [
        "different_from(y,x) -> different_from(x,y)",
        "born_in(x,y) & language(y,z) -> speaks(x,z)",
        "child(x,y) -> !mother(y,x)",
    ],
    ids=["housekeeping", "one head object", "forbids what implies its body"],
)
def test_dull_rules_go(texts, rule):
    mined, pruned = texts
    assert rule in mined and rule not in pruned


@pytest.mark.parametrize(
    "rules",
    [
        [
            "parent(x,y) & spouse(y,z) -> parent(x,z)",
            "spouse(x,y) & child(y,z) -> child(x,z)",
            "spouse(y,x) & child(y,z) -> child(x,z)",
            "spouse(x,y) & parent(z,y) -> child(x,z)",
        ],
        ["child(x,y) -> !spouse(x,y)", "spouse(x,y) -> !child(x,y)", "spouse(x,y) -> !child(y,x)"],
        ["born_in(x,y) & country(y,z) -> citizen(x,z)"],
        ["spouse(y,x) -> spouse(x,y)"],
    ],
)
def test_of_rules_that_say_the_same_one_direct_one_stays(texts, rules):
    mined, pruned = texts
    assert set(rules) <= set(mined)
    assert [rule for rule in rules if rule in pruned] == rules[:1]


def people_and_towns():
    facts = families()
    for n in range(14):
        wife, town, language = f"Wife {n}", f"Town {n}", f"Tongue {n}"
        facts += [(wife, "native_language", language), (wife, "writing_language", language if n < 3 else "Latin")]
        facts += [(language, "country", f"Land {n % 3}"), (wife, "student", f"Pupil {n}")]
        facts += [(town, "twinned_administrative_body", f"Town {n ^ 1}")]
        facts += [(town, "shares_border_with", f"Town {other}") for other in range(max(0, n - 2), n + 3) if other != n]
        facts += [(f"Land {n // 3}", CONTAINS, town), (f"Film {n}", "country_of_origin", f"Land {n % 3}")]
        facts += [(f"Film {n}", "collection", f"Museum {n}"), (f"Museum {n}", "country", f"Land {n % 3}")]
        facts += [(f"Coach {n}", "coach_of_sports_team", f"Team {n}"), (f"Team {n}", "sport", "rugby")]
        facts += [(f"Coach {n}", "sport", "rugby")]
    return [*facts, ("Pupil 0", "student", "Wife 0")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("native_language(x,y) -> !writing_language(x,y)", "negation with many exceptions"),
        ("child(x,y) -> !student(x,y)", "negation of an unrelated relation"),
        ("student(x,y) -> !student(y,x)", None),
        ("shares_border_with(x,z) -> exists y: shares_border_with(x,y) & shares_border_with(y,z)", "says only that"),
        (f"{CONTAINS}(x,y) & shares_border_with(y,z) -> {CONTAINS}(x,z)", "spreads without end"),
        (f"{CONTAINS}(x,z) -> exists y: {CONTAINS}(x,y) & shares_border_with(y,z)", "says only that"),
        ("collection(x,y) & country(y,z) -> country_of_origin(x,z)", "too loose a link"),
        ("coach_of_sports_team(x,y) & sport(y,z) -> sport(x,z)", None),
        ("native_language(y,x) & citizen(y,z) -> country(x,z)", "odd types"),
        ("twinned_administrative_body(x,y) & country(y,z) -> !country(x,z)", None),
        ("born_in(x,y) & twinned_administrative_body(y,z) -> !born_in(x,z)", "negated chain that compares no single"),
    ],
)
def test_rules_that_make_no_sense_go_with_their_reason(tmp_path, text, cause):
    graph, rule = store(tmp_path, people_and_towns()), parse_rule(text)
    reason = reasons_to_drop(graph, score_rules(graph, [rule]), load_wordings()).get(rule)
    assert reason.startswith(cause) if cause else reason is None


@pytest.mark.slow
def test_inferwiki_keeps_three_hundred_rules(real_data, tmp_path):
    graph = load_graph([real_data / "wikidata" / "inferwiki.tsv"], None, tmp_path)
    assert len(prune(graph, mine(graph))) >= 300


def test_a_negation_goes_where_a_wider_one_stays(tmp_path):
    graph = store(tmp_path, [*families(), *((f"Son {n}", "spouse", f"Daughter {n ^ 1}") for n in range(14))])
    narrow, wide = parse_rule("spouse(x,y) -> !mother(x,y)"), parse_rule("spouse(x,y) -> !parent(x,y)")
    others = ["parent(x,y) & spouse(y,z) -> parent(x,z)", "mother(x,y) & spouse(y,z) -> parent(x,z)"]
    rules = score_rules(graph, [narrow, wide, *map(parse_rule, others)])
    assert reasons_to_drop(graph, rules, load_wordings()) == {narrow: f"follows from another: {wide}"}
