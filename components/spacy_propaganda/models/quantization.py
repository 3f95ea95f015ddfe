"""Turn a torch backbone into an int8 ONNX graph."""

import logging
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn

from .adapter import merge_adapters
from .onnx_backbone import OnnxBackbone
from .torch_backbone import TorchBackbone
from .wordpieces import Window


def quantize(backbone: TorchBackbone, samples: Sequence[Window]) -> OnnxBackbone:
    """This uses the backbone up."""
    from onnxruntime.quantization import quantize_dynamic

    merge_adapters(backbone)
    backbone.cpu().eval().requires_grad_(False)
    inputs = [(torch.tensor(w.ids[None]), torch.tensor(w.type_ids[None])) for w in samples]
    _smooth(backbone, inputs)
    transformer = backbone.transformer
    transformer.set_input_embeddings(_Int8Embedding(transformer.get_input_embeddings().weight))
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the tracer remarks on every shape check
        full, small = Path(folder, "fp32.onnx"), Path(folder, "int8.onnx")
        names = ["ids", "type_ids"]
        torch.onnx.export(
            backbone,
            inputs[0],
            full,
            input_names=names,
            dynamic_axes={name: {1: "pieces"} for name in names},
            opset_version=20,
            dynamo=False,  # several times as fast, and needs no further package
        )
        logging.disable(logging.WARNING)  # it advises a step that does nothing for these graphs
        try:
            # Seven-bit weights cannot saturate the 16-bit sums of a CPU without VNNI.
            quantize_dynamic(
                full, small, op_types_to_quantize=["MatMul"], per_channel=True, reduce_range=True
            )
        finally:
            logging.disable(logging.NOTSET)
        return OnnxBackbone(small.read_bytes(), backbone.width)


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


class _SmoothedLinear(nn.Module):
    shrink: Tensor

    def __init__(self, linear: nn.Linear, input_peaks: Tensor) -> None:
        super().__init__()
        weight_peaks = linear.weight.abs().amax(0).clamp(min=1e-3)
        self.register_buffer("shrink", (weight_peaks / input_peaks).sqrt())
        linear.weight /= self.shrink
        self.linear = linear

    def forward(self, inputs: Tensor) -> Tensor:
        return self.linear(inputs * self.shrink)


def _smooth(backbone: nn.Module, inputs: Sequence[tuple[Tensor, Tensor]]) -> None:
    """Move part of each input channel's size into the weights (SmoothQuant).

    All channels share one int8 scale, and RoBERTa has a few that would use up its range.
    """
    peaks: dict[nn.Module, Tensor] = {}

    def note_peaks(layer: nn.Module, arguments: tuple[Tensor, ...]) -> None:
        seen = arguments[0].abs().flatten(end_dim=-2).amax(0)
        peaks[layer] = torch.maximum(seen, peaks.get(layer, seen))

    linears = {name: m for name, m in backbone.named_modules() if isinstance(m, nn.Linear)}
    hooks = [linear.register_forward_pre_hook(note_peaks) for linear in linears.values()]
    for sample in inputs:
        backbone(*sample)
    for hook in hooks:
        hook.remove()
    for name, linear in linears.items():
        if linear in peaks:
            # The floor spares channels that the samples happened not to wake.
            floored = peaks[linear].clamp(min=max(float(peaks[linear].median()), 1e-3))
            backbone.set_submodule(name, _SmoothedLinear(linear, floored))
