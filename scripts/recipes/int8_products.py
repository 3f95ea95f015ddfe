"""A frozen linear layer that multiplies in int8, forwards and backwards: twice bf16's rate."""

from typing import Any

import torch
from torch import Tensor, nn

# oneDNN's packed weights cannot pass through the compiler, so layers refer to them by number.
_PACKED: dict[int, tuple[Tensor, Tensor, Tensor]] = {}


class FrozenInt8(nn.Module):
    """As in the export, part of each input channel's size moves into the weights."""

    def __init__(self, linear: nn.Linear, sample_inputs: Tensor) -> None:
        super().__init__()
        self.weight, self.bias = linear.weight, linear.bias
        weight, sizes = linear.weight.float(), sample_inputs.float().abs().flatten(end_dim=-2)
        peaks = (sizes / sizes.amax(1, keepdim=True).clamp(min=1e-8)).amax(0)
        self.shrink = (weight.abs().amax(0).clamp(min=1e-3) / peaks.clamp(peaks.median())).sqrt()
        self.grow = weight.norm(dim=1).clamp(min=1e-6)
        self.forwards = _pack(weight / self.shrink)
        self.backwards = _pack((weight / self.grow[:, None]).T)

    def forward(self, inputs: Tensor) -> Tensor:
        product = _Product.apply(inputs, self.shrink, self.forwards, self.grow, self.backwards)
        return product if self.bias is None else product + self.bias


def forget_packed_weights() -> None:
    _PACKED.clear()


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(
        context: Any,
        inputs: Tensor,
        shrink: Tensor,
        forwards: Tensor,
        grow: Tensor,
        backwards: Tensor,
    ) -> Tensor:
        context.save_for_backward(shrink, grow, backwards)
        return _times(inputs.float() * shrink, forwards, len(grow))

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple:
        shrink, grow, backwards = context.saved_tensors
        return _times(gradient.float() * grow, backwards, len(shrink)), None, None, None, None


def _times(rows: Tensor, matrix: Tensor, outputs: int) -> Tensor:
    scales = rows.abs().amax(-1, keepdim=True).clamp(min=1e-20) / 127
    codes = (rows * (1 / scales) + 128.5).to(torch.uint8)
    return (_int8_product(codes, matrix, outputs) * scales).bfloat16()


def _pack(weight: Tensor) -> Tensor:
    scales = weight.abs().amax(1).clamp(min=1e-12) / 127
    codes = (weight / scales[:, None]).round().to(torch.int8).contiguous()
    packed = torch.ops.onednn.qlinear_prepack(codes, [2048, codes.shape[1]])
    _PACKED[len(_PACKED)] = packed, scales, torch.zeros(len(weight), dtype=torch.long)
    return torch.tensor([len(_PACKED) - 1])


@torch.library.custom_op("propaganda_recipes::int8_product", mutates_args=())
def _int8_product(codes: Tensor, matrix: Tensor, outputs: int) -> Tensor:
    return torch.ops.onednn.qlinear_pointwise(
        codes, 1.0, 128, *_PACKED[int(matrix)], None, 1.0, 0, torch.bfloat16, "none", [], ""
    )


@_int8_product.register_fake
def _shape_of_product(codes: Tensor, matrix: Tensor, outputs: int) -> Tensor:
    return codes.new_empty(*codes.shape[:-1], outputs, dtype=torch.bfloat16)
