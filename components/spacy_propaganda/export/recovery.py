"""Turn an int8 graph back into a torch backbone, so that an export can be trained further."""

from collections.abc import Sequence
from typing import Any

import torch
from transformers import AutoConfig, AutoModel

from ..encoders.hub import download
from ..encoders.onnx_backbone import OnnxBackbone
from ..encoders.torch_backbone import LOAD_OPTIONS, TorchBackbone
from ..errors import InputError
from ..text.wordpieces import Window
from .stored_graph import StoredGraph

# Rounding leaves `_agreement` above 0.98, and at 0.92 for a ModernBERT that 0.2.0 exported.
LEAST_AGREEMENT = 0.8


def recover(exported: OnnxBackbone, name: str, samples: Sequence[Window]) -> TorchBackbone:
    """With the export's rounded weights, and no adapter: the export has merged it.

    name: the backbone that the export was trained from.
    samples: a few windows of text, on which the result is checked against the export.
    """
    graph = StoredGraph(exported.graph)
    weights = {key: torch.tensor(weight) for key, weight in graph.float_weights().items()}
    try:
        config = _config(graph, name)
    except InputError as error:
        raise _refusal(name, f"it does not say how its layers are arranged. {error}") from error
    transformer = AutoModel.from_config(config, **LOAD_OPTIONS)
    layers = exported.width // config.hidden_size
    backbone = TorchBackbone(transformer, name, layers=layers, adapter_rank=0).eval()
    for key, weight in transformer.named_parameters():
        if key not in weights or weights[key].shape != weight.shape:
            raise _refusal(name, f"it has no weight that fits {key}.")
    transformer.load_state_dict(weights, strict=False)
    if not _agreement(backbone, exported, samples) >= LEAST_AGREEMENT:
        raise _refusal(name, "its weights give other vectors in torch.")
    return backbone


def _config(graph: StoredGraph, name: str) -> Any:
    settings = graph.stored_config() or graph.inferred_config()
    return AutoConfig.for_model(**settings) if settings else download("AutoConfig", name)


@torch.no_grad()
def _agreement(backbone: TorchBackbone, exported: OnnxBackbone, samples: Sequence[Window]) -> float:
    """The mean cosine of their vectors, less the large part that all vectors have in common."""
    ours, theirs = backbone.encode(samples), torch.tensor(exported.encode(iter(samples)))
    common = theirs.mean(0)
    return float(torch.cosine_similarity(ours - common, theirs - common).mean())


def _refusal(name: str, reason: str) -> InputError:
    return InputError(
        f"This export of '{name}' cannot be trained further, since {reason} "
        "Start from the pipeline that it was exported from."
    )
