"""Change a pipeline's weights after training."""

from pathlib import Path

import spacy
from spacy.language import Language
from torch import Tensor

from spacy_propaganda.encoders.torch_shim import TorchShim
from spacy_propaganda.pipeline.lookup import our_components

from .saving import whole


def averaged(pipeline: Path, earlier: Path) -> Path:
    """Halfway between two stages, which beats both. It is kept in the later one's run."""
    path = pipeline.with_name("averaged")
    if not path.exists():
        others = trained_weights(spacy.load(earlier))
        nlp = spacy.load(pipeline)
        for weight, other in zip(trained_weights(nlp), others, strict=True):
            weight.lerp_(other, 0.5)
        with whole(path) as unfinished:
            nlp.to_disk(unfinished)
    return path


def round_to_half_precision(nlp: Language) -> None:
    """An encoder's weights are then saved in half the space."""
    for weight in trained_weights(nlp):
        weight.copy_(weight.half())


def trained_weights(nlp: Language) -> list[Tensor]:
    return [weight.detach() for shim in torch_shims(nlp) for weight in shim.trained_weights()]


def torch_shims(nlp: Language) -> list[TorchShim]:
    layers = [layer for component in our_components(nlp) for layer in component.model.walk()]
    return [shim for layer in layers for shim in layer.shims if isinstance(shim, TorchShim)]
