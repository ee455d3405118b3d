import math
from itertools import product

import pytest
import torch
from hypothesis import assume, given
from hypothesis import strategies as st

from curate.families.logicbench.scoring import contradictions
from curate.training.semantic_loss import semantic_loss


@st.composite
def scenarios(draw):
    size = draw(st.integers(1, 7))
    answer = st.integers(-size, size).filter(bool)
    conflicts = draw(st.lists(st.lists(answer, min_size=1, max_size=4, unique_by=abs), max_size=6))
    return draw(st.lists(st.floats(-8, 8), min_size=size, max_size=size)), conflicts


def consistent_patterns(log_odds, conflicts):
    """Each pattern of answers that the benchmark's own scoring calls consistent, with its probability."""
    yes = [1 / (1 + math.exp(-odds)) for odds in log_odds]
    return {
        pattern: math.prod(chance if answer else 1 - chance for answer, chance in zip(pattern, yes, strict=True))
        for pattern in product([False, True], repeat=len(yes))
        if not contradictions(pattern, conflicts)
    }


@given(scenarios())
def test_the_loss_and_its_gradient_are_those_of_a_sum_over_all_patterns(scenario):
    log_odds, conflicts = scenario
    assume(patterns := consistent_patterns(log_odds, conflicts))
    odds = torch.tensor(log_odds, dtype=torch.float64, requires_grad=True)
    loss, total = semantic_loss(odds, conflicts), sum(patterns.values())
    assert loss.item() == pytest.approx(-math.log(total), abs=1e-8)
    loss.backward()
    # The gradient is the chance of a yes, less its chance among the consistent patterns.
    among = [sum(chance for it, chance in patterns.items() if it[query]) / total for query in range(len(log_odds))]
    assert odds.grad.tolist() == pytest.approx(
        (odds.sigmoid() - torch.tensor(among, dtype=odds.dtype)).tolist(), abs=1e-8
    )


def test_a_model_that_is_sure_of_a_contradiction_gets_a_finite_loss():
    odds = torch.tensor([200.0, 300.0], requires_grad=True)
    loss = semantic_loss(odds, [[1, 2]])
    loss.backward()
    assert (loss.item(), odds.grad.tolist()) == (pytest.approx(200), pytest.approx([1, 0], abs=1e-6))
