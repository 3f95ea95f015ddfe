"""Turn each word's probabilities into spans."""

import numpy as np

from .batch import END, INSIDE, START, Spans

FLOOR = 0.05  # no word below this joins a span
PEAK_SHARE = 0.2  # nor one below this share of its run's best word


def decode_tags(tags: np.ndarray, bounds: np.ndarray) -> Spans:
    """Spans from [words, labels, 3] probabilities, scored by their words' mean.

    Each run of likely words gives one span, cut to its likeliest start and end. Borders do not
    depend on the user's threshold, which therefore only filters. Spans of one label never
    overlap, and none crosses the passage `bounds`.
    """
    opens_passage = np.zeros(len(tags), dtype=bool)
    opens_passage[bounds[:-1]] = True
    labels, words = np.nonzero(tags[..., INSIDE].T >= FLOOR)
    runs = _Runs(labels, words, opens_passage)
    inside = tags[words, labels, INSIDE]
    strong = inside >= PEAK_SHARE * inside[runs.argmax(inside)][runs.owner]

    labels, words = labels[strong], words[strong]
    runs = _Runs(labels, words, opens_passage)
    chances = tags[words, labels].astype(float)
    inside, logs = chances[:, INSIDE], np.log(chances + 1e-6)
    peak = runs.argmax(inside)[runs.owner]
    # Each word that a span takes in counts for it, by how far it stands above the cut-off.
    evidence = logs[:, INSIDE] - np.log(PEAK_SHARE * inside[peak])
    so_far, place = np.cumsum(evidence), np.arange(len(words))
    first = runs.argmax(np.where(place <= peak, logs[:, START] - so_far + evidence, -np.inf))
    last = runs.argmax(np.where(place >= peak, logs[:, END] + so_far, -np.inf))
    totals = np.cumsum(inside)
    scores = (totals[last] - totals[first] + inside[first]) / (last - first + 1)
    return Spans(words[first], words[last] + 1, labels[first], scores.clip(0, 1))


class _Runs:
    """Groups (label, word) pairs, sorted by both, into runs of neighbouring words."""

    def __init__(self, labels: np.ndarray, words: np.ndarray, opens_passage: np.ndarray) -> None:
        opens = opens_passage[words]
        opens[:1] = True
        opens[1:] |= (words[1:] != words[:-1] + 1) | (labels[1:] != labels[:-1])
        self.firsts, self.owner = np.flatnonzero(opens), np.cumsum(opens) - 1

    def argmax(self, values: np.ndarray) -> np.ndarray:
        """The place of each run's greatest value."""
        best = np.flatnonzero(values == np.maximum.reduceat(values, self.firsts)[self.owner])
        return best[np.searchsorted(best, self.firsts)]
