"""Change a pipeline's weights after training."""

from pathlib import Path

import spacy
from spacy.language import Language
from torch import Tensor

from spacy_propaganda.encoders.torch_shim import TorchShim
from spacy_propaganda.pipeline.lookup import our_components


def averaged(pipeline: Path, earlier: Path) -> Path:
    """Halfway between two stages, which beats both. It is kept in the later one's run."""
    path = pipeline.with_name("averaged")
    if not path.exists():
        others = _trained_weights(spacy.load(earlier))
        nlp = spacy.load(pipeline)
        for weight, other in zip(_trained_weights(nlp), others, strict=True):
            weight.lerp_(other, 0.5)
        nlp.to_disk(path.with_suffix(".partial"))
        path.with_suffix(".partial").rename(path)
    return path


def round_to_half_precision(nlp: Language) -> None:
    """An encoder's weights are then saved in half the space."""
    for weight in _trained_weights(nlp):
        weight.copy_(weight.half())


def _trained_weights(nlp: Language) -> list[Tensor]:
    (detector,) = our_components(nlp)
    shims = [shim for layer in detector.model.walk() for shim in layer.shims]
    modules = [shim.module for shim in shims if isinstance(shim, TorchShim)]
    return [w.detach() for module in modules for w in module.parameters() if w.requires_grad]
