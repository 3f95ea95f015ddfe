"""Low-rank adapters (LoRA): train and store a few megabytes on top of a frozen backbone."""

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


def add_adapters(module: nn.Module, rank: int, frozen_dtype: torch.dtype) -> None:
    """Freeze all but the layer norms, and give each linear layer an adapter."""
    module.requires_grad_(False)
    for name, layer in list(module.named_modules()):
        if isinstance(layer, nn.Linear):
            module.set_submodule(name, AdaptedLinear(layer.to(frozen_dtype), rank))
        elif isinstance(layer, nn.LayerNorm):
            layer.requires_grad_(True)


def merge_adapters(module: nn.Module) -> None:
    for name, layer in list(module.named_modules()):
        if isinstance(layer, AdaptedLinear):
            module.set_submodule(name, layer.merged())
