"""Map a head's raw span scores to the chance that a span is right."""

from typing import NamedTuple

import numpy as np

from ..text.batch import Batch, Spans

SHARED_FEATURES = 5  # then one for each label


class Evidence(NamedTuple):
    """What is known of some spans, as parallel arrays."""

    labels: np.ndarray
    scores: np.ndarray
    characters: np.ndarray
    passage_words: np.ndarray  # a head is more often wrong in prose than in a meme

    @classmethod
    def of(cls, batch: Batch, spans: Spans) -> "Evidence":
        return cls(spans.labels, spans.scores, batch.characters(spans), batch.passage_words(spans))


def calibrate(evidence: Evidence, weights: list[float]) -> np.ndarray:
    logits = _features(evidence, len(weights) - SHARED_FEATURES) @ weights
    return 1 / (1 + np.exp(-logits))


def fit_calibration(evidence: Evidence, credits: np.ndarray, labels: int) -> list[float]:
    """Logistic regression by Newton's method, on how right each span is, from 0 to 1.

    Rare labels are drawn to the shared curve, and that, when spans are few, to the raw scores.
    """
    features = _features(evidence, labels)
    penalty = np.diag([1.0] * SHARED_FEATURES + [16.0] * labels)
    unchanged = np.array([0.0, 1.0, -1.0, 0.0, 0.0] + [0.0] * labels)
    weights = np.zeros_like(unchanged)
    for _ in range(25):
        chance = calibrate(evidence, weights.tolist())
        gradient = features.T @ (chance - credits) + penalty @ (weights - unchanged)
        hessian = (features.T * chance * (1 - chance)) @ features + penalty
        weights -= np.linalg.solve(hessian, gradient)
    return weights.tolist()


def _features(evidence: Evidence, labels: int) -> np.ndarray:
    raw = evidence.scores.clip(1e-4, 1 - 1e-4)
    # Both are about 0 for a usual span in a usual post.
    lengths = [np.log(evidence.characters / 15), np.log(evidence.passage_words / 25)]
    shared = [np.ones(len(raw)), np.log(raw), np.log(1 - raw), *lengths]
    return np.column_stack([*shared, np.eye(labels)[evidence.labels]])
