"""Spare a large encoder the passages in which a small pipeline sees nothing."""

from collections.abc import Callable

import numpy as np

from ..text.batch import Batch, Spans


def screened(
    predict: Callable[[Batch], Spans], batch: Batch, hints: Spans, lowest_score: float
) -> Spans:
    """Predict only the passages that hold a hint with at least this score."""
    passages = np.unique(batch.passage_of(hints.starts[hints.scores >= lowest_score]))
    if not len(passages):
        return Spans.from_rows([])
    words, part = batch.only(passages.tolist())
    spans = predict(part)
    return spans._replace(starts=words[spans.starts], ends=words[spans.ends - 1] + 1)
