from curate.logic.rules import parse_rule
from curate.mining.converses import converses, paraphrased_inverses, rewritings


def test_converses_imply_each_other_the_other_way_round():
    rules = ["owns(y,x) -> owned_by(x,y)", "owned_by(y,x) -> owns(x,y)", "spouse(y,x) -> spouse(x,y)"]
    rules += ["father(y,x) -> child(x,y)", "speaks(x,y) -> writes(x,y)", "writes(x,y) -> speaks(x,y)"]
    assert converses(map(parse_rule, rules)) == {"owned_by": ["owns"], "owns": ["owned_by"], "spouse": ["spouse"]}


def test_a_paraphrase_shows_a_converse_that_the_graph_does_not():
    statements = {
        "victory": ["{s} won {o}", "{o} was won by {s}"],
        "winner": ["{s} was won by {o}"],
        "spouse": ["{s} is married to {o}", "{o} is married to {s}"],
    }
    assert converses(paraphrased_inverses(statements)) == {"victory": ["winner"], "winner": ["victory"]}


def test_a_rule_is_rewritten_with_converses_but_one_that_states_them_is_not():
    turned = {"owns": ["owned_by"], "owned_by": ["owns"]}
    chain = parse_rule("owned_by(x,y) & country(y,z) -> country(x,z)")
    assert set(rewritings(chain, turned)) == {chain, parse_rule("owns(y,x) & country(y,z) -> country(x,z)")}
    assert not list(rewritings(parse_rule("owns(y,x) -> owned_by(x,y)"), turned))
