"""The shared task's partial-match metric, and the figures that go with it."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from .records import TextSpan

Offsets = TextSpan | tuple[int, int, str]  # start, end and technique
Pair = tuple[Sequence[Offsets], Sequence[Offsets]]  # one text's gold and predicted spans
BOOTSTRAP_SAMPLES = 1000


def score(pairs: Iterable[Pair], *, merge: bool = True, interval: bool = False) -> dict[str, Any]:
    """Score predicted spans against gold ones, text by text. A span is (start, end, technique).

    The official formula rewards predicting a span twice, so overlapping predictions of one
    technique are merged first. `merge=False` gives the official scorer's figures for any input.
    """
    # A tally holds precision credit, spans predicted, recall credit and gold spans.
    by_technique: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(4))
    by_text = []
    exact, text_labels = np.zeros(4), np.zeros(4)
    merged = 0
    for pair in pairs:
        gold, given = ([TextSpan(*span[:3]) for span in spans] for spans in pair)
        predicted = merge_overlaps(given) if merge else given
        merged += len(given) - len(predicted)
        golds, predictions = _by_technique(gold), _by_technique(predicted)
        total = np.zeros(4)
        for technique in sorted(golds.keys() | predictions.keys()):
            ours, theirs = predictions.get(technique, []), golds.get(technique, [])
            tally = (sum(covered(ours, theirs)), len(ours), sum(covered(theirs, ours)), len(theirs))
            by_technique[technique] += tally
            total += tally
        by_text.append(total)
        exact += _set_tally({span[:3] for span in gold}, {span[:3] for span in predicted})
        text_labels += _set_tally(set(golds), set(predictions))

    tallies = np.reshape(by_text, (-1, 4))
    per_technique = {
        technique: {**_prf(tally), "predicted": int(tally[1]), "gold": int(tally[3])}
        for technique, tally in sorted(by_technique.items())
    }
    scores: dict[str, Any] = {
        **_prf(tallies.sum(0)),
        "macro_f1": sum(row["f1"] for row in per_technique.values()) / max(len(per_technique), 1),
        "exact_f1": _prf(exact)["f1"],
        "text_label_f1": _prf(text_labels)["f1"],
        "texts": len(tallies),
        "merged_spans": merged,
        "per_technique": per_technique,
    }
    if interval:
        scores["f1_interval"] = _bootstrap(tallies)
    return scores


def merge_overlaps(spans: Iterable[TextSpan]) -> list[TextSpan]:
    """Join overlapping spans of one technique."""
    merged: list[TextSpan] = []
    for span in sorted(spans, key=lambda span: (span.technique, span.start)):
        if merged and merged[-1].technique == span.technique and span.start < merged[-1].end:
            merged[-1] = merged[-1]._replace(end=max(merged[-1].end, span.end))
        else:
            merged.append(span)
    return merged


def covered(spans: Sequence[TextSpan], others: Sequence[TextSpan]) -> list[float]:
    """For each span, its summed overlap with `others` as a share of its length."""
    overlaps = _overlaps(spans, others, [1] * len(others))
    return [overlap / _length(span) for span, overlap in zip(spans, overlaps)]


def matches(spans: Sequence[TextSpan], others: Sequence[TextSpan]) -> list[bool]:
    """For each span, whether `others` of its technique cover at least half of it."""
    return [share >= 0.5 for share in _per_technique(covered, spans, merge_overlaps(others))]


def credits(spans: Sequence[TextSpan], gold: Sequence[TextSpan]) -> list[float]:
    """For each span, the mean of what it earns for precision and for recall, at most 1."""

    def earned(ours: Sequence[TextSpan], theirs: Sequence[TextSpan]) -> list[float]:
        recall = _overlaps(ours, theirs, [1 / _length(span) for span in theirs])
        return [min((p + r) / 2, 1) for p, r in zip(covered(ours, theirs), recall)]

    return _per_technique(earned, spans, gold)


def _per_technique(
    measure: Callable, spans: Sequence[TextSpan], others: Sequence[TextSpan]
) -> list[float]:
    """Measure each span against the others of its technique."""
    candidates = _by_technique(others)
    values = {
        technique: iter(measure(group, candidates.get(technique, [])))
        for technique, group in _by_technique(spans).items()
    }
    return [next(values[span.technique]) for span in spans]


def _overlaps(
    spans: Sequence[TextSpan], others: Sequence[TextSpan], weights: Sequence[float]
) -> list[float]:
    """For each span, the weighted sum of its overlaps with `others`, whatever their technique.

    Prefix sums keep this fast for a book's worth of spans.
    """
    steps = sorted(
        step for span, w in zip(others, weights) for step in ((span.start, w), (span.end, -w))
    )
    places = [place for place, _ in steps]
    slopes = [0, *accumulate(change for _, change in steps)]
    shifts = [0, *accumulate(place * change for place, change in steps)]

    def before(offset: int) -> float:
        passed = bisect_right(places, offset)
        return slopes[passed] * offset - shifts[passed]

    return [before(span.end) - before(span.start) for span in spans]


def _length(span: TextSpan) -> int:
    return max(span.end - span.start, 1)


def _by_technique(spans: Iterable[TextSpan]) -> dict[str, list[TextSpan]]:
    groups: dict[str, list[TextSpan]] = {}
    for span in spans:
        groups.setdefault(span.technique, []).append(span)
    return groups


def _set_tally(gold: set, predicted: set) -> tuple[int, int, int, int]:
    hits = len(gold & predicted)
    return hits, len(predicted), hits, len(gold)


def _prf(tally: np.ndarray) -> dict[str, float]:
    precision, recall = float(tally[0] / max(tally[1], 1)), float(tally[2] / max(tally[3], 1))
    f1 = 2 * precision * recall / (precision + recall) if precision + recall else 0.0
    return {"precision": precision, "recall": recall, "f1": f1}


def _bootstrap(tallies: np.ndarray) -> list[float]:
    """The 95% interval of F1 over texts drawn with replacement."""
    random, texts = np.random.default_rng(0), len(tallies)
    samples = [
        _prf(np.bincount(random.integers(texts, size=texts), minlength=texts) @ tallies)["f1"]
        for _ in range(BOOTSTRAP_SAMPLES)
    ]
    return np.percentile(samples, [2.5, 97.5]).tolist()
