"""The transformer encoder as a thinc layer: Docs in, one vector a token out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, groupby
from typing import Any

import numpy as np
import srsly
import torch
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model, torch2xp, xp2torch
from thinc.types import Floats2d

from ..errors import InputError
from ..text.passages import Reading, split_passages
from ..text.wordpieces import Window, Wordpieces
from .onnx_backbone import OnnxBackbone
from .threads import usable_threads
from .torch_backbone import TorchBackbone, download
from .torch_shim import TorchShim

Encoder = Model[list[Doc], list[Floats2d]]


@registry.architectures("spacy_propaganda.Encoder.v1")
def build_encoder(
    *,
    name: str,
    window: int = 128,
    recase: bool = True,
    hide_sides: bool = False,
    layers: int = 1,
    adapter_rank: int = 0,
) -> Encoder:
    """Any Hugging Face encoder, by name or folder.

    window: the most wordpieces read at once. Longer passages get overlapping windows.
    recase: show shouted words to the model in their usual case.
    hide_sides: show well-known politicians and parties to the model as stand-ins.
    layers: how many of the last layers are joined into a token's vector.
    adapter_rank: above 0, train and save only a low-rank adapter.
    """
    if window < 16:
        raise InputError(f"The encoder's window must hold at least 16 wordpieces, not {window}.")
    shim = EncoderShim(
        name,
        {"window": window, "recase": recase, "hide_sides": hide_sides},
        {"layers": layers, "adapter_rank": adapter_rank},
    )
    return Model(
        "propaganda_encoder",
        _forward,
        init=_initialize,
        dims={"nO": None},
        attrs={"dropout_rate": 0.0},
        shims=[shim],
    )


class EncoderShim(TorchShim):
    """Holds the tokenizer and the backbone, which is a torch module or its export."""

    pieces: Wordpieces
    exported: OnnxBackbone | None = None

    def __init__(self, name: str, piece_settings: dict, backbone_settings: dict) -> None:
        super().__init__()
        self.name = name
        self.piece_settings, self.backbone_settings = piece_settings, backbone_settings

    def load_pretrained(self) -> None:
        tokenizer = download("AutoTokenizer", self.name)
        self.pieces = Wordpieces(tokenizer.backend_tokenizer.to_str(), **self.piece_settings)
        self.hold(TorchBackbone.pretrained(self.name, **self.backbone_settings))
        self.exported = None
        positions = getattr(self.module.transformer.config, "max_position_embeddings", np.inf)
        if self.pieces.window > (limit := min(positions, tokenizer.model_max_length)):
            raise InputError(f"'{self.name}' reads at most {limit} wordpieces: lower `window`.")

    def to_bytes(self) -> bytes:
        backbone = self.exported or self.module
        if backbone is None:
            return srsly.msgpack_dumps({})
        return srsly.msgpack_dumps(
            {
                "tokenizer": self.pieces.tokenizer_json,
                "onnx" if self.exported else "torch": backbone.to_dict(),
            }
        )

    def from_bytes(self, data: bytes) -> "EncoderShim":
        if saved := srsly.msgpack_loads(data):
            self.pieces = Wordpieces(saved["tokenizer"], **self.piece_settings)
            self.module = self.exported = None
            if "onnx" in saved:
                self.exported = OnnxBackbone(**saved["onnx"])
            else:
                self.hold(TorchBackbone.from_dict(saved["torch"]))
        return self


def read(encoder: Model, readings: Sequence[Reading], is_train: bool) -> tuple[Any, Callable]:
    """Encode passages. Each gives a row for its opening piece ([CLS]), then one a word."""
    (shim,) = encoder.shims
    assert isinstance(shim, EncoderShim)

    def windows(some: Iterable[Reading]) -> Iterator[Window]:
        return chain.from_iterable(map(shim.pieces.windows, some))

    if shim.exported:
        if is_train:
            raise InputError(
                "An exported pipeline cannot be trained. Add its component to "
                "`frozen_components`, or train the pipeline that it was exported from."
            )
        return encoder.ops.xp.asarray(shim.exported.encode(windows(readings))), _no_gradient
    backbone = shim.module.train(is_train)
    if not is_train:
        usable_threads()
        # In bf16 a batch's shape shows in the result, so on a CPU no two Docs share one.
        on_cpu = encoder.ops.device_type == "cpu"
        groups = groupby(readings, key=lambda reading: on_cpu and id(reading.passage.doc))
        with torch.no_grad(), backbone.autocast():
            parts = [backbone.encode(list(windows(group))) for _, group in groups]
        return torch2xp(torch.cat(parts)), _no_gradient
    backbone.set_dropout(encoder.attrs["dropout_rate"])
    with backbone.autocast():
        vectors = backbone.encode(list(windows(readings)))
    return torch2xp(vectors.detach()), lambda gradient: vectors.backward(xp2torch(gradient))


def _no_gradient(gradient: Any) -> None:
    pass


def _initialize(model: Encoder, X: Any = None, Y: Any = None) -> None:
    (shim,) = model.shims
    assert isinstance(shim, EncoderShim)
    shim.load_pretrained()
    model.set_dim("nO", shim.module.width)


def _forward(model: Encoder, docs: list[Doc], is_train: bool) -> tuple[list[Floats2d], Callable]:
    # Rows of the flat output, one a token. White space keeps a zero vector.
    doc_starts = np.cumsum([0, *map(len, docs)])
    flat = model.ops.alloc2f(int(doc_starts[-1]), model.get_dim("nO"))
    outputs = [flat[start : start + len(doc)] for doc, start in zip(docs, doc_starts)]
    placed = [(p, start) for doc, start in zip(docs, doc_starts) for p in split_passages(doc)]
    if not placed:
        return outputs, lambda gradients: []
    vectors, backprop_vectors = read(model, [Reading(p) for p, _ in placed], is_train)
    tokens: Any = np.concatenate([passage.words + start for passage, start in placed])
    lengths = [len(passage.words) for passage, _ in placed]
    word_rows = np.arange(len(tokens)) + np.repeat(np.arange(1, len(placed) + 1), lengths)
    flat[tokens] = vectors[word_rows]

    def backprop(gradients: list[Floats2d]) -> list:
        gradient = model.ops.xp.zeros_like(vectors)
        gradient[word_rows] = model.ops.xp.concatenate(gradients)[tokens]
        backprop_vectors(gradient)
        return []

    return outputs, backprop
