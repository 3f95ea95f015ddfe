"""Cut or divide the stack of layers of any Hugging Face encoder."""

from typing import Any

from torch import nn

from ..errors import InputError


def layer_stack(transformer: Any) -> nn.ModuleList:
    count = transformer.config.num_hidden_layers
    for module in transformer.modules():
        if isinstance(module, nn.ModuleList) and len(module) == count:
            return module
    raise InputError("This backbone has no stack of layers for `depth` or `frozen_layers`.")


def keep_first_layers(transformer: Any, count: int) -> None:
    del _stack_with(transformer, count, "depth")[count:]
    transformer.config.num_hidden_layers = count
    if kinds := getattr(transformer.config, "layer_types", None):
        transformer.config.layer_types = kinds[:count]


def lowest_parts(transformer: Any, layers: int) -> list[nn.Module]:
    """The embeddings and the first layers."""
    return [transformer.embeddings, *_stack_with(transformer, layers, "frozen_layers")[:layers]]


def _stack_with(transformer: Any, count: int, setting: str) -> nn.ModuleList:
    stack = layer_stack(transformer)
    if not 0 < count <= len(stack):
        raise InputError(f"`{setting}` must be from 1 to {len(stack)} here, not {count}.")
    return stack
