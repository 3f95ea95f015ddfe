import pytest
import torch
from torch import nn

from scripts.recipes.int8_products import FrozenInt8
from spacy_propaganda.encoders.torch_backbone import has_bf16


@pytest.mark.skipif(not has_bf16(), reason="used only where bf16 is native")
def test_products_and_gradients_are_close_to_exact_ones():
    torch.manual_seed(0)
    exact = nn.Linear(64, 96).requires_grad_(False)
    inputs = torch.randn(1, 50, 64)
    inputs[..., 3] *= 30  # large backbones have such channels, and such pieces
    inputs[:, 0] *= 500

    def product_and_gradient(layer):
        own = inputs.clone().requires_grad_()
        product = layer(own).float()
        product.backward(torch.arange(50 * 96.0).sin().view_as(product))
        return product.detach(), own.grad

    both = map(product_and_gradient, (FrozenInt8(exact, inputs), exact))
    for ours, expected in zip(*both):
        assert ((ours - expected).norm(dim=-1) / expected.norm(dim=-1)).max() < 0.04
