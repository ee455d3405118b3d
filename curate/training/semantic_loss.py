"""The semantic loss of Xu et al., over a scenario's yes/no answers."""

from collections.abc import Sequence

import torch
from torch.nn.functional import logsigmoid

from curate.errors import InputError

_MOST_QUERIES = 20


def semantic_loss(log_odds: torch.Tensor, conflicts: Sequence[Sequence[int]]) -> torch.Tensor:
    """Minus the log of the probability that answers, drawn independently, hold none of the conflicts.

    `log_odds` has those of a yes, for each query. In a conflict, 3 is a yes to the third query and -3 a no.
    """
    involved = sorted({abs(answer) for conflict in conflicts for answer in conflict})
    if len(involved) > _MOST_QUERIES:
        raise InputError(f"A scenario's conflicts span {len(involved)} queries, and the limit is {_MOST_QUERIES}.")
    # The other queries' answers sum to one, so only these need to be gone through.
    patterns = torch.arange(2 ** len(involved), device=log_odds.device)
    is_yes = (patterns[:, None] >> torch.arange(len(involved), device=log_odds.device)) & 1 == 1
    consistent = torch.ones_like(patterns, dtype=torch.bool)
    for conflict in conflicts:
        held = [is_yes[:, involved.index(abs(answer))] == (answer > 0) for answer in conflict]
        consistent &= ~torch.stack(held).all(dim=0)
    odds = log_odds[[number - 1 for number in involved]]
    log_chances = torch.where(is_yes[consistent], logsigmoid(odds), logsigmoid(-odds)).sum(dim=1)
    return -torch.logsumexp(log_chances, dim=0)
