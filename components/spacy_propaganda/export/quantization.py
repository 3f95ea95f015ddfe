"""Turn a torch backbone into an int8 ONNX graph.

The weights are quantised in torch, layer by layer. ONNX Runtime's own tool would hold several
fp32 copies of them all.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from ..encoders.adapter import merge_adapters
from ..encoders.onnx_backbone import OnnxBackbone
from ..encoders.torch_backbone import TorchBackbone
from ..text.wordpieces import Window
from .graph import write_graph
from .int8_layers import Int8Embedding, Int8Linear


def quantize(backbone: TorchBackbone, samples: Sequence[Window]) -> OnnxBackbone:
    """This uses the backbone up."""
    backbone.cpu().eval().requires_grad_(False)
    merge_adapters(backbone)
    inputs = [(torch.tensor(w.ids[None]), torch.tensor(w.type_ids[None])) for w in samples]
    for name, peaks in _input_peaks(backbone, inputs).items():
        backbone.set_submodule(name, Int8Linear(backbone.get_submodule(name), *peaks))
    transformer = backbone.transformer
    transformer.set_input_embeddings(Int8Embedding(transformer.get_input_embeddings().weight))
    return OnnxBackbone(write_graph(backbone, inputs[0]), backbone.width)


def _input_peaks(
    backbone: nn.Module, inputs: Sequence[tuple[Tensor, Tensor]]
) -> dict[str, tuple[Tensor, Tensor]]:
    """For each linear layer in use, the greatest size of its input by channel and by piece."""
    names = {layer: n for n, layer in backbone.named_modules() if isinstance(layer, nn.Linear)}
    by_channel: dict[str, Tensor] = {}
    by_piece: dict[str, list[Tensor]] = {}

    def note_peaks(layer: nn.Linear, arguments: tuple[Tensor, ...]) -> None:
        name, sizes = names[layer], arguments[0].abs().flatten(end_dim=-2)  # [pieces, channels]
        seen = sizes.amax(0)
        by_channel[name] = torch.maximum(seen, by_channel.get(name, seen))
        by_piece.setdefault(name, []).append(sizes.amax(1))

    hooks = [layer.register_forward_pre_hook(note_peaks) for layer in names]
    for sample in inputs:
        backbone(*sample)
    for hook in hooks:
        hook.remove()
    return {name: (peaks, torch.cat(by_piece[name])) for name, peaks in by_channel.items()}
