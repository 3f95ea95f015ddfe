"""Map a head's raw span scores to the chance that a span is right."""

import numpy as np

from ..text.batch import Spans

SHARED_FEATURES = 4  # then one for each label


def calibrate(spans: Spans, characters: np.ndarray, weights: list[float]) -> np.ndarray:
    logits = _features(spans, characters, len(weights) - SHARED_FEATURES) @ weights
    return 1 / (1 + np.exp(-logits))


def fit_calibration(
    spans: Spans, characters: np.ndarray, credits: np.ndarray, labels: int
) -> list[float]:
    """Logistic regression by Newton's method, on how right each span is, from 0 to 1.

    Rare labels are drawn to the shared curve, and that, when spans are few, to the raw scores.
    """
    features = _features(spans, characters, labels)
    penalty = np.diag([1.0] * SHARED_FEATURES + [16.0] * labels)
    unchanged = np.array([0.0, 1.0, -1.0, 0.0] + [0.0] * labels)
    weights = np.zeros_like(unchanged)
    for _ in range(25):
        chance = calibrate(spans, characters, weights.tolist())
        gradient = features.T @ (chance - credits) + penalty @ (weights - unchanged)
        hessian = (features.T * chance * (1 - chance)) @ features + penalty
        weights -= np.linalg.solve(hessian, gradient)
    return weights.tolist()


def _features(spans: Spans, characters: np.ndarray, labels: int) -> np.ndarray:
    raw = spans.scores.clip(1e-4, 1 - 1e-4)
    length = np.log(characters / 15)  # about 0 for a usual span
    shared = [np.ones(len(raw)), np.log(raw), np.log(1 - raw), length]
    return np.column_stack([*shared, np.eye(labels)[spans.labels]])
