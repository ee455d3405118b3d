import pytest

from curate.families.membership.ambiguity import left_out
from curate.families.membership.contents import ElementSet
from curate.families.membership.kinds import SetKind


@pytest.mark.parametrize(
    "elements", [("molars", "premolars", "Canines"), ("10", "100", "-2.5"), ("東京", "京都", "Zoë"), ("a b", "c")]
)
def test_a_twin_has_other_elements_and_the_same_difficulty(elements):
    kind, content = SetKind(), ElementSet(elements=elements, type="related", intruder="77", connection="a secret")
    (twin,), (again,), (other,) = (kind.twins([content], seed) for seed in (1, 1, 2))
    assert twin == again != other
    assert not set(twin.mentioned) & set(content.mentioned)
    assert [len(each) for each in twin.mentioned] == [len(each) for each in content.mentioned]
    assert (twin.category, left_out(twin).keys()) == (content.category, left_out(content).keys())
    assert kind.check(twin).status == "well_formed"
