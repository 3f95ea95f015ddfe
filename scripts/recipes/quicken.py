"""Make a long training run on a CPU about twice as quick. The pipeline is then only fit to save."""

import shutil
from collections.abc import Sequence

import torch
import torch._inductor.config
from spacy.language import Language
from spacy.tokens import Doc
from torch import Tensor, nn

from spacy_propaganda.encoders.encoder import EncoderShim
from spacy_propaganda.encoders.layer_stack import layer_stack
from spacy_propaganda.encoders.packing import PACKABLE

from .int8_products import FrozenInt8, forget_packed_weights
from .weights import torch_shims

NARROWEST = 256  # a narrower backbone is trained before the compiler would have finished


def quicken(nlp: Language, samples: Sequence[Doc]) -> None:
    """`samples` show how large each layer's inputs are."""
    backbones = [shim.module for shim in torch_shims(nlp) if isinstance(shim, EncoderShim)]
    transformers = [
        backbone.transformer
        for backbone in backbones
        if backbone.bf16
        and backbone.transformer.device.type == "cpu"
        and backbone.transformer.config.model_type in PACKABLE
        and backbone.transformer.config.hidden_size >= NARROWEST
    ]
    if not transformers or not shutil.which("g++"):
        return
    forget_packed_weights()
    torch.compiler.config.recompile_limit = 64  # each kind of layer counts, in each run
    torch._dynamo.config.suppress_errors = True  # such as missing headers: it then runs uncompiled
    torch._inductor.config.fallback_random = True  # compiled, dropout takes five times as long
    for transformer in transformers:
        _frozen_layers_to_int8(nlp, transformer, samples)
        for layer in layer_stack(transformer):
            layer.compile(dynamic=True)


def _frozen_layers_to_int8(nlp: Language, transformer: nn.Module, samples: Sequence[Doc]) -> None:
    names = {
        layer: name
        for name, layer in transformer.named_modules()
        if isinstance(layer, nn.Linear) and not layer.weight.requires_grad
    }
    if not names:
        return

    def replace(layer: nn.Linear, arguments: tuple[Tensor, ...]) -> None:
        transformer.set_submodule(names[layer], FrozenInt8(layer, arguments[0]))

    for layer in names:
        layer.register_forward_pre_hook(replace)
    nlp(" ".join(" ".join(doc.text for doc in samples).split()[:100]))
