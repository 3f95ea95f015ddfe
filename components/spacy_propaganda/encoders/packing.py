"""Train on windows laid end to end, so that only attention spends time on padding."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

# They take positions from their caller, and pass its other arguments on to their attention.
PACKABLE = ("bert", "roberta", "xlm-roberta", "modernbert")
ATTENTION = "packed_windows"


class Packing:
    """Where each piece of the long row belongs in a padded table of [windows, longest]."""

    def __init__(self, lengths: Sequence[int], device: torch.device) -> None:
        is_piece = np.arange(max(lengths)) < np.array(lengths)[:, None]
        self.is_piece = torch.as_tensor(is_piece, device=device)
        self.cells = torch.as_tensor(np.flatnonzero(is_piece), device=device)
        self.positions = self.cells % max(lengths)

    def padded(self, row: Tensor) -> Tensor:
        """[1, heads, pieces, width] to [windows, heads, longest, width]."""
        pieces = row[0].transpose(0, 1)
        table = pieces.new_zeros(self.is_piece.numel(), *pieces.shape[1:])
        table.index_copy_(0, self.cells, pieces)
        return table.unflatten(0, self.is_piece.shape).transpose(1, 2).contiguous()

    def packed(self, table: Tensor) -> Tensor:
        """[windows, heads, longest, width] to [1, pieces, heads, width]."""
        return table.transpose(1, 2).flatten(end_dim=1).index_select(0, self.cells)[None]


@contextmanager
def packed_inputs(transformer: Any, packing: Packing) -> Iterator[dict[str, Any]]:
    """Inside this, the transformer reads one row of windows, given the arguments yielded."""
    from transformers import AttentionInterface

    AttentionInterface.register(ATTENTION, _attend)
    first_position = getattr(transformer.embeddings, "padding_idx", -1) + 1  # as RoBERTa counts
    usual = transformer.config._attn_implementation
    transformer.config._attn_implementation = ATTENTION
    try:
        yield {"position_ids": packing.positions[None] + first_position, "packing": packing}
    finally:
        transformer.config._attn_implementation = usual


@torch.compiler.disable  # its shapes change with every batch
def _attend(
    module: nn.Module,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    mask: None,
    *,
    packing: Packing,
    scaling: float,
    dropout: float,
    sliding_window: int | None = None,
    **others: Any,
) -> tuple[Tensor, None]:
    seen = packing.is_piece[:, None, None]
    if sliding_window and sliding_window < seen.shape[-1]:
        places = torch.arange(seen.shape[-1], device=seen.device)
        seen = seen & ((places[:, None] - places).abs() < sliding_window)
    query, key, value = map(packing.padded, (query * scaling, key, value))
    # Written out, since the fused kind's backward pass is four times as slow on a CPU.
    scores = (query @ key.mT).add_(torch.where(seen, 0.0, -1e4).to(query.dtype))
    weights = nn.functional.dropout(scores.softmax(-1), dropout)
    return packing.packed(weights @ value), None
