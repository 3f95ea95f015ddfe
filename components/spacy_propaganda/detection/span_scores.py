"""A span's score, and a choice of spans that keeps their scores.

The scores stand in their group's attrs. A stored extension would not do: spaCy gives spans with
the same offsets one value, and the same words often hold two techniques.
"""

from bisect import bisect_left
from collections.abc import Callable, Collection
from itertools import chain

import numpy as np
from spacy.tokens import Doc, Span, SpanGroup

from ..errors import InputError
from ..formats.docs import doc_spans
from ..techniques import SPANS_KEY
from ..text import quotations


def span_score(span: Span) -> float | None:
    """None if no group of the span's Doc has a score for it."""
    groups = span.doc.spans
    for key in sorted(groups, key=lambda key: key != SPANS_KEY):
        group = groups[key]
        scores = group.attrs.get("scores", ())
        if len(scores) == len(group) and (index := _index(group, span)) is not None:
            return float(scores[index])
    return None


def select_spans(
    doc: Doc,
    keep: Callable[[Span], object] | None = None,
    *,
    min_score: float | None = None,
    techniques: str | Collection[str] | None = None,
    quoted: bool | None = None,
    spans_key: str = SPANS_KEY,
) -> SpanGroup:
    """A new group of the spans that meet every condition, with their scores.

    The Doc stays as it is, unless you assign the group to `doc.spans[spans_key]`.
    """
    if spans_key not in doc.spans:
        raise InputError(f"The Doc has no spans under '{spans_key}'. Its keys: {list(doc.spans)}.")
    group, spans = doc.spans[spans_key], doc_spans(doc, spans_key)
    has_scores = all(span.score is not None for span in spans)
    if min_score is not None and not has_scores:
        raise InputError(f"The spans under '{spans_key}' have no scores, or have lost them.")
    names = [techniques] if isinstance(techniques, str) else techniques
    in_quotes = [] if quoted is None else quotations.quoted(doc.text, spans)
    chosen = [
        index
        for index, span in enumerate(spans)
        if (min_score is None or (span.score or 0) >= min_score)
        and (names is None or span.technique in names)
        and (quoted is None or in_quotes[index] == quoted)
        and (keep is None or keep(group[index]))
    ]
    attrs = {name: value for name, value in group.attrs.items() if name != "scores"}
    if has_scores:
        attrs["scores"] = np.array([spans[index].score for index in chosen])
    return SpanGroup(doc, name=group.name, spans=[group[index] for index in chosen], attrs=attrs)


def _index(group: SpanGroup, span: Span) -> int | None:
    # Our groups are in text order, so the search nearly always ends where it starts.
    first = bisect_left(group, span.start, key=lambda other: other.start)
    for index in chain(range(first, len(group)), range(first)):
        other = group[index]
        if (other.start, other.end, other.label) == (span.start, span.end, span.label):
            return index
    return None


Span.set_extension("propaganda_score", getter=span_score, force=True)
