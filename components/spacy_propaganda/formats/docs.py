"""Records to Docs, and back."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from itertools import chain, islice

import spacy
from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from ..errors import InputError
from ..records import Record, TextSpan
from ..techniques import SPANS_KEY
from ..text.tokenizer import make_sturdy

SNAPPED = "spans off token borders were snapped to whole words"
_DOCS_A_ZONE = 2000


def blank_pipeline(lang: str) -> Language:
    try:
        nlp = spacy.blank(lang)
    except ImportError as error:
        raise InputError(f"No tokenizer for --lang {lang} (xx suits most): {error}") from None
    make_sturdy(nlp)
    return nlp


def record_to_doc(nlp: Language, record: Record, spans_key: str = SPANS_KEY) -> Doc:
    """Tokenise a record. Its spans are snapped to whole words and keep their order."""
    doc = nlp.make_doc(record.text)
    doc.user_data["id"] = record.id
    if record.extra:
        doc.user_data["extra"] = record.extra
    if record.origin:
        doc.user_data["origin"] = record.origin._asdict()
    if record.unread_language:
        doc.user_data["unread_language"] = record.unread_language
    group = SpanGroup(doc, spans=[_snap(doc, record, span) for span in record.spans])
    if record.spans and all(span.score is not None for span in record.spans):
        group.attrs["scores"] = [span.score for span in record.spans]
    if record.unlabelled:
        group.attrs["unlabelled"] = list(record.unlabelled)
    doc.spans[spans_key] = group
    return doc


def passing_docs(
    nlp: Language, records: Iterable[Record], spans_key: str = SPANS_KEY
) -> Iterator[tuple[Record, Doc]]:
    """Each Doc is valid only until the next: the vocabulary forgets their words, and stays flat."""
    records = iter(records)
    for number, first in enumerate(records):
        # The first words, which are the common ones, stay: the tokenizer caches no others.
        with nlp.memory_zone() if number else nullcontext():
            for record in chain([first], islice(records, _DOCS_A_ZONE - 1)):
                yield record, record_to_doc(nlp, record, spans_key)


def count_snapped(record: Record, doc: Doc, spans_key: str = SPANS_KEY) -> int:
    """How many of a record's spans `record_to_doc` had to move."""
    return sum(
        (snapped.start_char, snapped.end_char) != (span.start, span.end)
        for span, snapped in zip(record.spans, doc.spans[spans_key])
    )


def doc_spans(doc: Doc, spans_key: str = SPANS_KEY) -> list[TextSpan]:
    group = doc.spans.get(spans_key)
    if not group:
        return []
    scores = [float(score) for score in group.attrs.get("scores", [])]
    return [
        TextSpan(span.start_char, span.end_char, span.label_, score)
        for span, score in zip(group, scores if len(scores) == len(group) else [None] * len(group))
    ]


def _snap(doc: Doc, record: Record, span: TextSpan) -> Span:
    text = record.text
    fragment = text[span.start : span.end]
    start = span.end - len(fragment.lstrip())
    end = span.start + len(fragment.rstrip())
    if start >= end:  # only white space: take the word before it, or else the first word
        end = len(text[: span.end].rstrip()) or len(text) - len(text.lstrip()) + 1
        start = end - 1
    snapped = doc.char_span(start, end, span.technique, alignment_mode="expand")
    if snapped is None or not text.strip():
        raise InputError(f"record {record.id}: it has a span ({span.technique}) but no words")
    return snapped
