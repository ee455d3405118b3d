from curate.graph.types import Types
from curate.graph.wordings import load_wordings
from curate.logic.rules import parse_rule
from curate.mining.readings import readings
from tests.mining.graphs import store


def test_a_rule_about_all_sorts_of_things_is_worded_for_the_commonest_that_its_english_suits(tmp_path):
    facts = [(f"Film {n}", "director", "Ana") for n in range(6)]
    facts += [(f"Cup {n}", "organizer", "Club") for n in range(4)]
    facts += [(f"Town {n}", "twinned_administrative_body", "Lima") for n in range(10)]
    for kind, count in (("Film", 6), ("Cup", 4), ("Town", 10)):
        for n in range(count - 1):
            facts += [(f"{kind} {n + 1}", "follows", f"{kind} {n}"), (f"{kind} {n}", "followed_by", f"{kind} {n + 1}")]
    graph, wordings = store(tmp_path, facts), load_wordings()
    (reading,) = readings(graph, [parse_rule("follows(y,x) -> followed_by(x,y)")], wordings, Types(graph, wordings))
    assert reading == ({"x": "film", "y": "film"}, 5 + 3, 5 + 3 + 9)
