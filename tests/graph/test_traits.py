import pytest

from curate.graph.traits import Traits
from curate.graph.wordings import load_wordings
from tests.mining.graphs import store

RELATIONS = ["father", "child", "doctoral_advisor", "doctoral_student", "languages spoken, written or signed"]


@pytest.fixture(scope="module")
def traits(tmp_path_factory):
    facts = [("Ana", relation, "Bo") for relation in (*RELATIONS, "country_of_citizenship", "sibling", "bosses")]
    facts += [("Ana", "greets", "Bo"), ("Bo", "greets", "Ana")]
    return Traits.of(store(tmp_path_factory.mktemp("traits"), facts), load_wordings())


def test_a_wording_overrules_the_graphs_counts(traits):
    assert traits.single_valued - traits.assumed == {"father"}
    assert traits.assumed == {"doctoral_advisor", "country_of_citizenship", "bosses", "greets"}
    assert traits.symmetric == {"sibling", "greets"}


@pytest.mark.parametrize(
    ("facts", "circular"),
    [
        (["A doctoral_advisor B", "B doctoral_advisor A"], True),
        (["A doctoral_advisor B", "A doctoral_student B"], True),
        (["A doctoral_advisor B", "B doctoral_student A"], False),
        (["A father B", "B father C", "A child C"], True),
        (["A father B", "B doctoral_advisor A"], False),
        (["A bosses B", "B bosses A"], True),
        (["A greets B", "B greets A"], False),
    ],
)
def test_nothing_is_above_itself(traits, facts, circular):
    assert traits.circular(fact.split() for fact in facts) == circular
