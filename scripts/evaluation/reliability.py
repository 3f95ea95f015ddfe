"""How well scores estimate the chance that a span is right."""

import numpy as np

from spacy_propaganda.scoring import matches
from spacy_propaganda.training.tuning import Predictions

BINS = 10


def reliability(truth: Predictions, predicted: Predictions) -> list[dict[str, float]]:
    scores = np.array([span.score for spans in predicted for span in spans], dtype=float)
    right = np.array([hit for ours, gold in zip(predicted, truth) for hit in matches(ours, gold)])
    bins = np.minimum(scores * BINS, BINS - 1).astype(int)
    return [
        {
            "score": float(scores[bins == b].mean()),
            "right": float(right[bins == b].mean()),
            "spans": int((bins == b).sum()),
        }
        for b in np.unique(bins)
    ]


def calibration_error(truth: Predictions, predicted: Predictions) -> float:
    bins = reliability(truth, predicted)
    gaps = sum(abs(row["score"] - row["right"]) * row["spans"] for row in bins)
    return gaps / max(sum(row["spans"] for row in bins), 1)
