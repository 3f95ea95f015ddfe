"""Low-rank adapters (LoRA): train and store a few megabytes on top of a frozen backbone."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn


class AdaptedLinear(nn.Module):
    def __init__(self, frozen: nn.Linear, rank: int) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Linear(frozen.in_features, rank, bias=False)
        self.up = nn.Linear(rank, frozen.out_features, bias=False)
        nn.init.zeros_(self.up.weight)

    def forward(self, inputs: Tensor) -> Tensor:
        inputs = inputs.to(self.frozen.weight.dtype)  # once, rather than in each product
        return self.frozen(inputs) + self.up(self.down(inputs))

    @torch.no_grad()
    def merged(self) -> nn.Linear:
        linear = self.frozen.float()
        linear.weight += self.up.weight @ self.down.weight
        return linear


def add_adapters(
    module: nn.Module, rank: int, frozen_dtype: torch.dtype, without: Sequence[nn.Module] = ()
) -> None:
    """Freeze all but the layer norms, and give each linear layer an adapter.

    The parts named in `without` are frozen whole.
    """
    module.requires_grad_(False)
    left_alone = {layer for part in without for layer in part.modules()}
    for name, layer in list(module.named_modules()):
        if isinstance(layer, nn.Linear):
            layer.to(frozen_dtype)
        if layer in left_alone:
            continue
        if isinstance(layer, nn.Linear):
            module.set_submodule(name, AdaptedLinear(layer, rank))
        elif isinstance(layer, nn.LayerNorm):
            layer.requires_grad_(True)


def merge_adapters(module: nn.Module) -> None:
    for name, layer in list(module.named_modules()):
        if isinstance(layer, AdaptedLinear):
            module.set_submodule(name, layer.merged())
    module.float()
