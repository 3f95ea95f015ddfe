from math import log

import pytest
import torch

from spacy_propaganda.heads.losses import asymmetric, cross_entropy, focal


@pytest.mark.parametrize(
    ("loss", "p", "positive", "negative"),
    [
        (cross_entropy(), 0.8, -log(0.8), -log(0.2)),
        (focal(gamma=2), 0.8, -(0.2**2) * log(0.8), -(0.8**2) * log(0.2)),
        (focal(gamma=0), 0.3, -log(0.3), -log(0.7)),
        (asymmetric(), 0.8, -0.2 * log(0.8), -(0.75**4) * log(0.25)),
        (asymmetric(gamma_positive=0), 0.04, -log(0.04), 0.0),
    ],
)
def test_values_from_the_equations(loss, p, positive, negative):
    values = loss(torch.tensor([p, p]).logit(), torch.tensor([1.0, 0.0]))
    assert values.tolist() == pytest.approx([positive, negative], abs=1e-6)


@pytest.mark.parametrize(
    "loss",
    [cross_entropy(), focal(), focal(gamma=0.5), asymmetric(), asymmetric(gamma_negative=0.5)],
)
@pytest.mark.parametrize("target", [0.0, 1.0])
def test_stable_at_extreme_logits(loss, target):
    logits = torch.tensor([-1e4, -100.0, 0.0, 100.0, 1e4], requires_grad=True)
    values = loss(logits, torch.full((5,), target))
    values.sum().backward()
    assert values.isfinite().all() and (values >= 0).all()
    assert logits.grad.isfinite().all()
