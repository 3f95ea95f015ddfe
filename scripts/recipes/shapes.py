"""Smaller backbones for a student, cut from a pretrained BERT."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import nn

from spacy_propaganda.encoders.hub import download


class Shape(NamedTuple):
    layers: int
    feed_forward: int


def shrunk(backbone: str, revision: str | None, shape: Shape, folder: Path) -> Path:
    """Keeps evenly spaced layers, and in each the feed-forward units with the most weight."""
    if not (folder / "config.json").exists():
        model = download("AutoModel", backbone, revision=revision)
        kept = np.linspace(0, len(model.encoder.layer) - 1, shape.layers).round().astype(int)
        model.encoder.layer = nn.ModuleList(model.encoder.layer[i] for i in kept)
        for layer in model.encoder.layer:
            _narrow(layer.intermediate.dense, layer.output.dense, shape.feed_forward)
        model.config.num_hidden_layers, model.config.intermediate_size = shape
        download("AutoTokenizer", backbone, revision=revision).save_pretrained(folder)
        model.save_pretrained(folder)
    return folder


@torch.no_grad()
def _narrow(first: nn.Linear, second: nn.Linear, units: int) -> None:
    strength = first.weight.norm(dim=1) * second.weight.norm(dim=0)
    kept = strength.topk(units).indices.sort().values
    first.weight, first.bias = nn.Parameter(first.weight[kept]), nn.Parameter(first.bias[kept])
    second.weight = nn.Parameter(second.weight[:, kept].contiguous())
