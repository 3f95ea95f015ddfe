"""Turn a torch backbone into an int8 ONNX graph.

The weights are quantised in torch, layer by layer. ONNX Runtime's own tool would hold several
fp32 copies of them all.
"""

import io
import warnings
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from ..encoders.adapter import merge_adapters
from ..encoders.onnx_backbone import OnnxBackbone
from ..encoders.torch_backbone import TorchBackbone
from ..text.wordpieces import Window

WEIGHT_RANGE = 64  # seven bits cannot saturate the 16-bit sums of a CPU without VNNI


def quantize(backbone: TorchBackbone, samples: Sequence[Window]) -> OnnxBackbone:
    """This uses the backbone up."""
    backbone.cpu().eval().requires_grad_(False)
    merge_adapters(backbone)
    inputs = [(torch.tensor(w.ids[None]), torch.tensor(w.type_ids[None])) for w in samples]
    for name, peaks in _input_peaks(backbone, inputs).items():
        backbone.set_submodule(name, _Int8Linear(backbone.get_submodule(name), peaks))
    transformer = backbone.transformer
    transformer.set_input_embeddings(_Int8Embedding(transformer.get_input_embeddings().weight))
    graph: Any = io.BytesIO()
    names = ["ids", "type_ids"]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the tracer remarks on every shape check
        torch.onnx.export(
            backbone,
            inputs[0],
            graph,
            input_names=names,
            dynamic_axes={name: {1: "pieces"} for name in names},
            opset_version=20,
            dynamo=False,  # several times as fast, and needs no further package
        )
    return OnnxBackbone(graph.getvalue(), backbone.width)


class _Int8Embedding(nn.Module):
    """With a scale per row. One for the whole table would blur the ordinary words."""

    codes: Tensor
    scales: Tensor

    def __init__(self, table: Tensor) -> None:
        super().__init__()
        self.register_buffer("scales", table.abs().amax(1, keepdim=True).clamp(min=1e-8) / 127)
        self.register_buffer("codes", (table / self.scales).round().to(torch.int8))

    def forward(self, ids: Tensor) -> Tensor:
        return self.codes[ids].float() * self.scales[ids]


class _Int8Linear(nn.Module):
    """Part of each input channel's size moves into the weights (SmoothQuant).

    All channels share one int8 scale, and RoBERTa has a few that would use up its range.
    """

    shrink: Tensor
    codes: Tensor
    scales: Tensor

    def __init__(self, linear: Any, input_peaks: Tensor) -> None:
        super().__init__()
        # The floor spares channels that the samples happened not to wake.
        input_peaks = input_peaks.clamp(min=max(float(input_peaks.median()), 1e-3))
        weight_peaks = linear.weight.abs().amax(0).clamp(min=1e-3)
        self.register_buffer("shrink", (weight_peaks / input_peaks).sqrt())
        weight = (linear.weight / self.shrink).T
        self.register_buffer("scales", weight.abs().amax(0).clamp(min=1e-8) / WEIGHT_RANGE)
        self.register_buffer("codes", (weight / self.scales).round().to(torch.int8).contiguous())
        self.bias = linear.bias

    def forward(self, inputs: Tensor) -> Tensor:
        product = _Int8Product.apply(inputs * self.shrink, self.codes, self.scales)
        return product if self.bias is None else product + self.bias


class _Int8Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, inputs: Tensor, codes: Tensor, scales: Tensor) -> Tensor:
        return inputs @ codes.float() * scales

    @staticmethod
    def symbolic(graph: Any, inputs: Any, codes: Any, scales: Any) -> Any:
        """The pattern that ONNX Runtime fuses into one step."""
        input_codes, input_scale, zero = graph.op("DynamicQuantizeLinear", inputs, outputs=3)
        sums = graph.op("MatMulInteger", input_codes, codes, zero)
        floats = graph.op("Cast", sums, to_i=torch.onnx.TensorProtoDataType.FLOAT)
        return graph.op("Mul", floats, graph.op("Mul", input_scale, scales))


def _input_peaks(backbone: nn.Module, inputs: Sequence[tuple[Tensor, Tensor]]) -> dict[str, Tensor]:
    """For each linear layer in use, the greatest size of each of its input channels."""
    names = {layer: n for n, layer in backbone.named_modules() if isinstance(layer, nn.Linear)}
    peaks: dict[str, Tensor] = {}

    def note_peaks(layer: nn.Linear, arguments: tuple[Tensor, ...]) -> None:
        seen = arguments[0].abs().flatten(end_dim=-2).amax(0)
        peaks[names[layer]] = torch.maximum(seen, peaks.get(names[layer], seen))

    hooks = [layer.register_forward_pre_hook(note_peaks) for layer in names]
    for sample in inputs:
        backbone(*sample)
    for hook in hooks:
        hook.remove()
    return peaks
