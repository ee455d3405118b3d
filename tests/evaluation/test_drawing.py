from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curate.core.tasks import Sample
from curate.evaluation.drawing import stratified


def draw(strata, limit, seed):
    """Each letter of a stratum is its value of one facet."""
    samples = [Sample(str(place), {}, {}, stratum) for place, stratum in enumerate(strata)]
    return [int(sample.id) for sample in stratified(lambda: samples, lambda sample: sample.cluster, limit, seed)]


@given(st.text("abcde", max_size=60), st.integers(1, 70), st.integers(0, 9))
def test_each_stratum_gets_about_its_share(strata, limit, seed):
    drawn = draw(strata, limit, seed)
    assert drawn == sorted(set(drawn)) == draw(strata, limit, seed)
    assert len(drawn) == min(limit, len(strata))
    counts = Counter(strata[place] for place in drawn)
    assert all(-2 < counts[name] - size * len(drawn) / len(strata) < 1 for name, size in Counter(strata).items())


@pytest.mark.parametrize("limit", [6, 12, 25])
def test_every_facet_is_balanced_with_more_strata_than_places(limit):
    strata = ["".join(values) for values in product("ab", "cde", "fgh", "ij", "kl")]
    for seed in range(10):
        counts = Counter(letter for place in draw(strata, limit, seed) for letter in strata[place])
        assert all(abs(counts[letter] - limit / 2) <= 1 for letter in "abijkl")
        assert all(abs(counts[letter] - limit / 3) <= 1 for letter in "cdefgh")


def test_every_sample_has_about_the_same_chance_even_with_more_strata_than_places():
    chances = Counter(place for seed in range(1000) for place in draw("aaaaabbcde", 2, seed))
    assert all(140 < chances[place] < 260 for place in range(10))


def test_a_larger_draw_holds_a_smaller_one():
    strata = ["ax", "ay", "bx", "cy", "ax"] * 40
    assert set(draw(strata, 7, 1)) < set(draw(strata, 30, 1)) < set(draw(strata, 90, 1))
