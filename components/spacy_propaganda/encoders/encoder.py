"""The transformer encoder as a thinc layer: Docs in, one vector a token out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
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
from ..text.passages import Passage, Reading, split_passages
from ..text.stand_ins import default_table
from ..text.wordpieces import Window, Wordpieces
from .hub import commit_of, download
from .onnx_backbone import OnnxBackbone
from .settings import EncoderSettings
from .threads import fork_safe_torch
from .torch_backbone import TorchBackbone
from .torch_shim import TorchShim

Encoder = Model[list[Doc], list[Floats2d]]


@registry.architectures("spacy_propaganda.Encoder.v1")
def build_encoder(
    *,
    name: str,
    revision: str | None = None,
    window: int | None = None,
    recase: bool | None = None,
    hide_sides: bool | None = None,
    short_links: bool | None = None,
    layers: int = 1,
    adapter_rank: int = 0,
    depth: int | None = None,
    frozen_layers: int = 0,
) -> Encoder:
    """Any Hugging Face encoder, by name or folder.

    revision: the backbone's branch, tag or commit. The commit that it stands for is saved.
    window: the most wordpieces read at once. Longer passages get overlapping windows.
    recase: show shouted words to the model in their usual case.
    hide_sides: show well-known politicians and parties to the model as stand-ins.
    short_links: show each link and @name to the model as one short stand-in.
    layers: how many of the last layers are joined into a token's vector.
    adapter_rank: above 0, train and save only a low-rank adapter.
    depth: use only this many of the backbone's layers, from the first. By default, all.
    frozen_layers: how many layers, from the first, are not trained.

    A setting that is None has the value that was saved, or else that of `EncoderSettings`.
    """
    if window is not None and window < 16:
        raise InputError(f"The encoder's window must hold at least 16 wordpieces, not {window}.")
    chosen = {
        "revision": revision,
        "window": window,
        "recase": recase,
        "hide_sides": hide_sides,
        "short_links": short_links,
    }
    shim = EncoderShim(
        name,
        {setting: value for setting, value in chosen.items() if value is not None},
        {
            "layers": layers,
            "adapter_rank": adapter_rank,
            "depth": depth,
            "frozen_layers": frozen_layers,
        },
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

    def __init__(self, name: str, chosen: dict[str, Any], backbone_settings: dict) -> None:
        super().__init__()
        self.name, self.chosen, self.backbone_settings = name, chosen, backbone_settings
        self.settle({})

    def settle(self, saved: dict[str, Any]) -> None:
        """Call this before loading. The config outranks what was saved, except that trained
        weights fit only the commit that they were trained on."""
        settings = EncoderSettings(**saved | self.chosen)
        self.settings = replace(
            settings,
            stand_ins=(settings.stand_ins or default_table()) if settings.hide_sides else None,
            revision=saved.get("revision") or settings.revision,
        )

    def load_pretrained(self) -> None:
        self.settle({})
        revision = self._pin(self.name)
        tokenizer = download("AutoTokenizer", self.name, revision=revision)
        self._hold_tokenizer(tokenizer.backend_tokenizer.to_str())
        self.hold(TorchBackbone.pretrained(self.name, revision, **self.backbone_settings))
        self.exported = None
        positions = getattr(self.module.transformer.config, "max_position_embeddings", np.inf)
        if self.pieces.window > (limit := min(positions, tokenizer.model_max_length)):
            raise InputError(f"'{self.name}' reads at most {limit} wordpieces: lower `window`.")

    def _pin(self, name: str) -> str | None:
        self.settings = replace(self.settings, revision=commit_of(name, self.settings.revision))
        return self.settings.revision

    def _hold_tokenizer(self, tokenizer_json: str) -> None:
        self.pieces = Wordpieces(
            tokenizer_json,
            window=self.settings.window,
            recase=self.settings.recase,
            short_links=self.settings.short_links,
            stand_ins=self.settings.stand_ins,
        )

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
            self._hold_tokenizer(saved["tokenizer"])
            self.module = self.exported = None
            if "onnx" in saved:
                self.exported = OnnxBackbone(**saved["onnx"])
            else:
                if saved["torch"]["settings"]["adapter_rank"]:
                    self._pin(saved["torch"]["name"])
                self.hold(TorchBackbone.from_dict(saved["torch"], self.settings.revision))
        return self


def encoder_shim(encoder: Model) -> EncoderShim | None:
    """None for an encoder that is not ours, such as a CNN or a listener."""
    return next((shim for shim in encoder.shims if isinstance(shim, EncoderShim)), None)


def read(encoder: Model, readings: Sequence[Reading], is_train: bool) -> tuple[Any, Callable]:
    """Encode passages. Each gives a row for its opening piece ([CLS]), then one a word."""
    shim = encoder_shim(encoder)
    assert shim

    def windows(some: Iterable[Reading]) -> Iterator[Window]:
        return chain.from_iterable(map(shim.pieces.windows, some))

    if shim.exported:
        if is_train:
            raise InputError(
                "An exported pipeline cannot be trained. Add its component to "
                "`frozen_components`, or name the pipeline as `start_from`."
            )
        return encoder.ops.xp.asarray(shim.exported.encode(windows(readings))), _no_gradient
    backbone = shim.module.train(is_train)
    if not is_train:
        # In bf16 a batch's shape shows in the result, so on a CPU no two Docs share one.
        on_cpu = encoder.ops.device_type == "cpu"
        groups = groupby(readings, key=lambda reading: on_cpu and id(reading.passage.doc))
        with fork_safe_torch(), torch.no_grad(), backbone.autocast():
            parts = [backbone.encode(list(windows(group))) for _, group in groups]
        return torch2xp(torch.cat(parts)), _no_gradient
    backbone.set_dropout(encoder.attrs["dropout_rate"])
    with backbone.autocast():
        vectors = backbone.encode(list(windows(readings)))
    return torch2xp(vectors.detach()), lambda gradient: vectors.backward(xp2torch(gradient))


def encode_passages(
    encoder: Model, passages: Sequence[Passage], is_train: bool
) -> tuple[Any, Callable]:
    """One row for each word of the passages."""
    vectors, backprop_vectors = read(encoder, [Reading(p) for p in passages], is_train)
    lengths = [len(passage.words) for passage in passages]
    rows = np.arange(sum(lengths)) + np.repeat(np.arange(1, len(passages) + 1), lengths)

    def backprop(word_gradient: Any) -> None:
        gradient = encoder.ops.xp.zeros_like(vectors)
        gradient[rows] = word_gradient
        backprop_vectors(gradient)

    return vectors[rows], backprop


def _no_gradient(gradient: Any) -> None:
    pass


def _initialize(model: Encoder, X: Any = None, Y: Any = None) -> None:
    shim = encoder_shim(model)
    assert shim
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
    words, backprop_words = encode_passages(model, [passage for passage, _ in placed], is_train)
    tokens: Any = np.concatenate([passage.words + start for passage, start in placed])
    flat[tokens] = words

    def backprop(gradients: list[Floats2d]) -> list:
        backprop_words(model.ops.xp.concatenate(gradients)[tokens])
        return []

    return outputs, backprop
