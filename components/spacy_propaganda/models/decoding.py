"""Turn each word's probabilities into spans."""

import numpy as np

from .batch import INSIDE, Spans

FLOOR = 0.05  # no word below this joins a span
PEAK_SHARE = 0.5  # nor one below this share of its run's best word


def decode_tags(tags: np.ndarray, bounds: np.ndarray) -> Spans:
    """Spans from [words, labels, 3] probabilities, scored by their words' mean.

    Borders do not depend on the user's threshold, which therefore only filters. Spans of one
    label never overlap, and none crosses the passage `bounds`.
    """
    inside = tags[..., INSIDE]
    opens_passage = np.zeros(len(tags), dtype=bool)
    opens_passage[bounds[:-1]] = True
    labels, words = np.nonzero(inside.T >= FLOOR)

    def runs() -> tuple[np.ndarray, np.ndarray]:
        firsts = np.flatnonzero(
            (np.diff(words, prepend=-2) != 1)
            | (np.diff(labels, prepend=-1) != 0)
            | opens_passage[words]
        )
        return firsts, np.diff(firsts, append=len(words))

    firsts, lengths = runs()
    values = inside[words, labels]
    strong = values >= PEAK_SHARE * np.repeat(np.maximum.reduceat(values, firsts), lengths)
    labels, words, values = labels[strong], words[strong], values[strong]
    firsts, lengths = runs()
    scores = np.add.reduceat(values, firsts, dtype=float) / lengths
    return Spans(words[firsts], words[firsts] + lengths, labels[firsts], scores)
