"""Carry a calibration over to a pipeline that was trained further."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from ..heads.calibration import SHARED_FEATURES
from ..records import Record
from ..scoring import credits
from .tuning import Candidates, Tuning

RAW_SCORES = [0.0, 1.0, -1.0, 0.0, 0.0]  # the shared weights that leave a score as it is
ENOUGH_SPANS = 100  # held out, to overrule a weight that was fitted on thousands
# F1 is highest at a threshold of half itself, and a label with few examples reaches about 0.4. Its
# scores are lifted so that the pipeline's threshold cuts them here.
FRESH_THRESHOLD = 0.2
_SHIFTS = np.linspace(-4, 4, 81)


def extended(calibration: list[float] | None, labels: Sequence[str]) -> list[float]:
    """With a neutral weight for each label that has none."""
    weights = calibration or RAW_SCORES
    return weights + [0.0] * (SHARED_FEATURES + len(labels) - len(weights))


def labels_to_fit(held_out: Sequence[Record], fresh: Collection[str]) -> list[str]:
    """`fresh` labels have no weight worth keeping, so that even a few spans improve on it."""
    counts = Counter(span.technique for record in held_out for span in record.spans)
    return sorted(label for label in counts if label in fresh or counts[label] >= ENOUGH_SPANS)


def refitted(
    tuning: Tuning, held_out: Sequence[Record], raw: Candidates, fresh: Collection[str]
) -> Tuning:
    """Fit some labels' own weights. What all labels share stays, and so does the threshold."""
    weights = list(tuning.calibration)
    lift = _logit(max(tuning.threshold, FRESH_THRESHOLD)) - _logit(FRESH_THRESHOLD)
    for label in labels_to_fit(held_out, fresh):
        scores, earned = [], []
        for record, candidates in zip(held_out, raw):
            if label not in record.unlabelled:
                spans = tuning.rescore([c for c in candidates if c.technique == label])
                scores += [span.score for span in spans]
                earned += credits(spans, record.spans)
        shift = _likeliest_shift(np.array(scores, dtype=float), np.array(earned))
        if label in fresh:
            shift += float(lift)
        weights[SHARED_FEATURES + tuning.labels.index(label)] += shift
    return replace(tuning, calibration=weights)


def _likeliest_shift(scores: np.ndarray, earned: np.ndarray) -> float:
    """Of the scores' logits. Few spans move it little."""
    logits = _logit(scores) + _SHIFTS[:, None]
    losses = (np.logaddexp(0, logits) - earned * logits).sum(axis=1) + _SHIFTS**2 / 2
    return float(_SHIFTS[losses.argmin()])


def _logit(chance: np.ndarray | float) -> np.ndarray:
    chance = np.clip(chance, 1e-4, 1 - 1e-4)
    return np.log(chance / (1 - chance))
