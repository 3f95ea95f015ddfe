"""Binary losses, element by element, on logits."""

from collections.abc import Callable
from functools import partial

import torch
from spacy.util import registry
from torch import Tensor
from torch.nn.functional import logsigmoid

Loss = Callable[[Tensor, Tensor], Tensor]


@registry.losses("spacy_propaganda.CrossEntropy.v1")
def cross_entropy() -> Loss:
    return partial(torch.nn.functional.binary_cross_entropy_with_logits, reduction="none")


@registry.losses("spacy_propaganda.Focal.v1")
def focal(*, gamma: float = 2.0) -> Loss:
    """Equations 11 and 12 of the paper."""
    return asymmetric(gamma_positive=gamma, gamma_negative=gamma, margin=0.0)


@registry.losses("spacy_propaganda.Asymmetric.v1")
def asymmetric(
    *, gamma_positive: float = 1.0, gamma_negative: float = 4.0, margin: float = 0.05
) -> Loss:
    """Equations 13 to 15: a negative costs nothing once its probability is below the margin."""
    return partial(_asymmetric, gamma_positive, gamma_negative, margin)


def _asymmetric(
    gamma_positive: float, gamma_negative: float, margin: float, logits: Tensor, targets: Tensor
) -> Tensor:
    log_p, log_not_p = logsigmoid(logits), logsigmoid(-logits)
    positive = torch.exp(gamma_positive * log_not_p) * log_p
    if margin:
        # The floor keeps the gradient finite for a gamma below 1.
        shifted = (log_p.exp() - margin).clamp(min=1e-20)
        negative = shifted**gamma_negative * torch.log1p(-shifted)
    else:
        negative = torch.exp(gamma_negative * log_p) * log_not_p
    return -targets * positive - (1 - targets) * negative
