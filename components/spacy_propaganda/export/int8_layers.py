"""Layers with int8 weights, and their form in ONNX."""

from collections.abc import Callable
from typing import Any

import torch
from onnx import TensorProto
from onnxscript import opset20
from torch import Tensor, nn

OPSET: Any = opset20  # its annotations describe tensors, and the exporter passes graph nodes
WEIGHT_RANGE = 64  # seven bits cannot saturate the 16-bit sums of a CPU without VNNI
# A layer's input is uneven if one piece's peak is this many times the median piece's. MiniLM's
# stay below it; in ModernBERT's feed-forward layers the opening piece reaches 600.
UNEVEN = 10
WIDE = 2048  # from this many input channels on, a scale for each piece costs next to nothing


class Int8Embedding(nn.Module):
    """With a scale per row. One for the whole table would blur the ordinary words."""

    codes: Tensor
    scales: Tensor

    def __init__(self, table: Tensor) -> None:
        super().__init__()
        self.register_buffer("scales", table.abs().amax(1, keepdim=True).clamp(min=1e-8) / 127)
        self.register_buffer("codes", (table / self.scales).round().to(torch.int8))

    def forward(self, ids: Tensor) -> Tensor:
        embed = nn.functional.embedding
        return embed(ids, self.codes).float() * embed(ids, self.scales)


class Int8Linear(nn.Module):
    """Part of each input channel's size moves into the weights (SmoothQuant).

    All channels share one int8 scale, and RoBERTa has a few that would use up its range.
    All pieces share that scale too, which is quickest, unless the input is uneven or wide.
    """

    shrink: Tensor
    codes: Tensor
    scales: Tensor

    def __init__(self, linear: Any, channel_peaks: Tensor, piece_peaks: Tensor) -> None:
        super().__init__()
        is_uneven = bool(piece_peaks.max() > UNEVEN * piece_peaks.median())
        self.by_piece = is_uneven or linear.in_features >= WIDE
        # The floor spares channels that the samples happened not to wake.
        input_peaks = channel_peaks.clamp(min=max(float(channel_peaks.median()), 1e-3))
        weight_peaks = linear.weight.abs().amax(0).clamp(min=1e-3)
        self.register_buffer("shrink", (weight_peaks / input_peaks).sqrt())
        weight = (linear.weight / self.shrink).T
        self.register_buffer("scales", weight.abs().amax(0).clamp(min=1e-8) / WEIGHT_RANGE)
        self.register_buffer("codes", (weight / self.scales).round().to(torch.int8).contiguous())
        self.bias = linear.bias

    def forward(self, inputs: Tensor) -> Tensor:
        return _int8_linear(inputs, self.shrink, self.codes, self.scales, self.bias, self.by_piece)


# One operator for the whole layer, since the exporter takes its time over each that it meets.
@torch.library.custom_op("spacy_propaganda::int8_linear", mutates_args=())
def _int8_linear(
    inputs: Tensor,
    shrink: Tensor,
    codes: Tensor,
    scales: Tensor,
    bias: Tensor | None,
    by_piece: bool,
) -> Tensor:
    return nn.functional.linear(inputs * shrink, (codes * scales).T, bias)


@_int8_linear.register_fake
def _shape_of_result(inputs: Tensor, shrink: Tensor, codes: Tensor, *others: Any) -> Tensor:
    return inputs.new_empty(*inputs.shape[:-1], codes.shape[1])


def _in_onnx(inputs: Any, shrink: Any, codes: Any, scales: Any, bias: Any, by_piece: bool) -> Any:
    inputs = OPSET.Mul(inputs, shrink)
    if by_piece:
        peaks = OPSET.ReduceMax(OPSET.Abs(inputs), OPSET.Constant(value_ints=[-1]))
        peaks = OPSET.Max(peaks, OPSET.Constant(value_float=1e-8))
        product = OPSET.Mul(_product(OPSET.Div(inputs, peaks), codes, scales), peaks)
    else:
        product = _product(inputs, codes, scales)
    return product if bias is None else OPSET.Add(product, bias)


def _product(inputs: Any, codes: Any, scales: Any) -> Any:
    """The pattern that ONNX Runtime fuses into one step."""
    input_codes, input_scale, zero = OPSET.DynamicQuantizeLinear(inputs)
    sums = OPSET.Cast(OPSET.MatMulInteger(input_codes, codes, zero), to=TensorProto.FLOAT)
    return OPSET.Mul(sums, OPSET.Mul(input_scale, scales))


TRANSLATIONS: dict[Callable, Any] = {torch.ops.spacy_propaganda.int8_linear.default: _in_onnx}
