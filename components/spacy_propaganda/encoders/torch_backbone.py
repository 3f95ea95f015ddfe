"""A Hugging Face encoder that runs on windows of wordpieces."""

import json
import os
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import safetensors.torch
import torch
from thinc.util import get_torch_default_device
from torch import Tensor, nn

from ..errors import InputError
from ..text.wordpieces import Window
from .adapter import add_adapters
from .hub import download
from .layer_stack import keep_first_layers, lowest_parts
from .packing import PACKABLE, Packing, packed_inputs

# The most pieces in a batch, and of them padding. A GPU pays by the batch, a CPU by the piece.
BATCH_LIMITS = {"cpu": (2048, 128), "cuda": (16384, 4096)}


class TorchBackbone(nn.Module):
    revision: str | None = None

    def __init__(
        self,
        transformer: Any,
        name: str,
        *,
        layers: int,
        adapter_rank: int,
        depth: int | None = None,
        frozen_layers: int = 0,
    ) -> None:
        super().__init__()
        self.transformer, self.name = transformer, name
        self.layers, self.adapter_rank = layers, adapter_rank
        self.depth, self.frozen_layers = depth, frozen_layers
        self.width: int = transformer.config.hidden_size * layers
        self.bf16 = has_bf16()
        if getattr(transformer, "pooler", None) is not None:
            transformer.pooler = None
        # Few words occur in a small corpus, and updating the table costs more than it gives.
        transformer.get_input_embeddings().requires_grad_(False)
        if depth is not None:
            keep_first_layers(transformer, depth)
        frozen = lowest_parts(transformer, frozen_layers) if frozen_layers else []
        for part in frozen:
            part.requires_grad_(False)
        if adapter_rank:
            dtype = torch.bfloat16 if self.bf16 else torch.float32
            add_adapters(transformer, adapter_rank, dtype, without=frozen)

    @classmethod
    def pretrained(cls, name: str, revision: str | None = None, **settings: Any) -> "TorchBackbone":
        transformer = download("AutoModel", name, revision=revision, **LOAD_OPTIONS)
        backbone = cls(transformer, name, **settings)
        backbone.revision = revision
        return backbone

    def forward(
        self, ids: Tensor, type_ids: Tensor, mask: Tensor | None = None, **others: Any
    ) -> Tensor:
        has_types = getattr(self.transformer.config, "type_vocab_size", 0) > 1
        output = self.transformer(
            input_ids=ids,
            attention_mask=mask,
            output_hidden_states=self.layers > 1,
            **({"token_type_ids": type_ids} if has_types else {}),
            **others,
        )
        if self.layers > 1:
            return torch.cat(output.hidden_states[-self.layers :], dim=-1)
        return output.last_hidden_state

    def autocast(self) -> torch.autocast:
        """Call `encode` inside this. Weights are cast to bf16 once for the whole block."""
        device = next(self.parameters()).device
        return torch.autocast(device.type, torch.bfloat16, enabled=self.bf16)

    def encode(self, windows: Sequence[Window]) -> Tensor:
        """The picked vectors of all windows, in order: [picks, width]."""
        device = next(self.parameters()).device
        if self.training and self.transformer.config.model_type in PACKABLE:
            return self._encode_packed(windows, device)
        picked: dict[int, Tensor] = {}
        for group in _similar_lengths(windows, *BATCH_LIMITS.get(device.type, BATCH_LIMITS["cpu"])):
            members = [windows[i] for i in group]
            lengths = np.array([len(window.ids) for window in members])
            mask = np.arange(lengths.max()) < lengths[:, None]
            ids = np.full(mask.shape, self.transformer.config.pad_token_id or 0)
            ids[mask] = np.concatenate([window.ids for window in members])
            type_ids = np.zeros_like(ids)
            type_ids[mask] = np.concatenate([window.type_ids for window in members])
            hidden = self(*(torch.as_tensor(a, device=device) for a in (ids, type_ids, mask)))
            counts = [len(window.picks) for window in members]
            rows = np.repeat(np.arange(len(members)), counts)
            columns = np.concatenate([window.picks for window in members])
            picked.update(zip(group, hidden[rows, columns].float().split(counts)))
        return torch.cat([picked[i] for i in range(len(windows))])

    def _encode_packed(self, windows: Sequence[Window], device: torch.device) -> Tensor:
        lengths = [len(window.ids) for window in windows]
        rows = [
            torch.as_tensor(np.concatenate(parts), device=device)[None]
            for parts in ([w.ids for w in windows], [w.type_ids for w in windows])
        ]
        with packed_inputs(self.transformer, Packing(lengths, device)) as arguments:
            hidden = self(*rows, **arguments)[0]
        starts = np.cumsum([0, *lengths])
        picks = np.concatenate([window.picks + start for window, start in zip(windows, starts)])
        return hidden.index_select(0, torch.as_tensor(picks, device=device)).float()

    def set_dropout(self, rate: float) -> None:
        for layer in self.modules():
            if isinstance(layer, nn.Dropout):
                layer.p = rate

    def __reduce__(self) -> tuple:
        # The hooks of transformers do not pickle.
        return TorchBackbone.from_dict, (self.to_dict(), self.revision)

    def to_dict(self) -> dict[str, Any]:
        """With an adapter, only the trained weights: the rest is fetched by name."""
        weights = {
            name: _halved_if_exact(weight.detach().cpu().contiguous())
            for name, weight in self.transformer.named_parameters()
            if weight.requires_grad or not self.adapter_rank
        }
        return {
            "name": self.name,
            "settings": {
                "layers": self.layers,
                "adapter_rank": self.adapter_rank,
                "depth": self.depth,
                "frozen_layers": self.frozen_layers,
            },
            "config": self.transformer.config.to_json_string(use_diff=False),
            "weights": safetensors.torch.save(weights),
        }

    @classmethod
    def from_dict(cls, saved: dict[str, Any], revision: str | None = None) -> "TorchBackbone":
        from transformers import AutoConfig, AutoModel

        if saved["settings"]["adapter_rank"]:
            backbone = cls.pretrained(saved["name"], revision, **saved["settings"])
        else:
            config = AutoConfig.for_model(**json.loads(saved["config"]))
            transformer = AutoModel.from_config(config, **LOAD_OPTIONS)
            backbone = cls(transformer, saved["name"], **saved["settings"])
        weights = safetensors.torch.load(saved["weights"])
        backbone.transformer.load_state_dict(weights, strict=False)
        parameters = backbone.transformer.named_parameters()
        if missing := [name for name, p in parameters if p.requires_grad and name not in weights]:
            raise InputError(f"The saved weights do not fit '{saved['name']}': no {missing[0]}.")
        return backbone


# Eager attention trains faster than the fused kind on a CPU, and exports to ONNX.
LOAD_OPTIONS: dict[str, Any] = {"attn_implementation": "eager", "dtype": torch.float32}


def has_bf16() -> bool:
    """Whether bf16 is native. Emulated, it is slower than fp32."""
    if get_torch_default_device().type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    is_ruled_out = os.environ.get("ONEDNN_MAX_CPU_ISA", "").upper() == "AVX2"
    return torch.cpu.get_capabilities().get("avx512_bf16", False) and not is_ruled_out


def _halved_if_exact(weight: Tensor) -> Tensor:
    half = weight.half()
    return half if torch.equal(half.float(), weight) else weight


def _similar_lengths(
    windows: Sequence[Window], max_pieces: int, max_padding: int
) -> Iterator[list[int]]:
    """Indices of windows, in groups of bounded size that need little padding."""
    group: list[int] = []
    pieces = 0
    for i in sorted(range(len(windows)), key=lambda i: len(windows[i].ids)):
        length = len(windows[i].ids)
        padded = length * (len(group) + 1)
        if group and (padded > max_pieces or padded - pieces - length > max_padding):
            yield group
            group, pieces = [], 0
        group.append(i)
        pieces += length
    yield group
