"""Tell which labels a file was labelled for: only for those does a missing span mean anything."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from ..records import Record, TextSpan
from .tuning import Predictions

# Whoever uses so many of a pipeline's labels is taken to have looked for all of them.
MANY_LABELS = 6


def used_labels(records: Sequence[Record]) -> set[str]:
    return {span.technique for record in records for span in record.spans}


def only(spans: Sequence[TextSpan], labels: Collection[str]) -> list[TextSpan]:
    return [span for span in spans if span.technique in labels]


def labelled_for(
    records: Sequence[Record],
    known: Collection[str],
    predict: Callable[[Sequence[Record]], Predictions],
) -> set[str]:
    """The labels that a file uses; and all `known` ones, if it is about the pipeline as a whole."""
    used = used_labels(records)
    count = len(used.intersection(known))
    if count >= MANY_LABELS or (count > 1 and _is_correction(records, known, predict(records))):
        return used.union(known)
    return used


def limited_to(record: Record, covered: Collection[str], labels: Sequence[str]) -> Record:
    """The record, saying nothing about the rest of `labels`."""
    unlabelled = [label for label in labels if label not in covered or label in record.unlabelled]
    spans = [span for span in record.spans if span.technique not in unlabelled]
    return replace(record, spans=spans, unlabelled=tuple(unlabelled))


def _is_correction(records: Sequence[Record], known: Collection[str], found: Predictions) -> bool:
    """Someone who labels from nothing seldom picks the pipeline's very borders."""
    is_kept = [
        span[:3] in places
        for record, places in zip(records, ({span[:3] for span in spans} for spans in found))
        for span in record.spans
        if span.technique in known
    ]
    return sum(is_kept) > len(is_kept) / 2
