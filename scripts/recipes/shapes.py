"""A backbone with narrower feed-forward blocks, cut from a pretrained BERT."""

from pathlib import Path

import torch
from torch import nn

from spacy_propaganda.encoders.hub import download


def narrowed(backbone: str, revision: str | None, units: int, folder: Path) -> Path:
    """Keeps, in each layer, the units with the most weight."""
    if not (folder / "config.json").exists():
        model = download("AutoModel", backbone, revision=revision)
        for layer in model.encoder.layer:
            _narrow(layer.intermediate.dense, layer.output.dense, units)
        model.config.intermediate_size = units
        download("AutoTokenizer", backbone, revision=revision).save_pretrained(folder)
        model.save_pretrained(folder)
    return folder


@torch.no_grad()
def _narrow(first: nn.Linear, second: nn.Linear, units: int) -> None:
    strength = first.weight.norm(dim=1) * second.weight.norm(dim=0)
    kept = strength.topk(units).indices.sort().values
    first.weight, first.bias = nn.Parameter(first.weight[kept]), nn.Parameter(first.bias[kept])
    second.weight = nn.Parameter(second.weight[:, kept].contiguous())
