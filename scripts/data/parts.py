"""Cut long records into the parts that training and scoring work with."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from spacy.language import Language

from spacy_propaganda.formats.docs import blank_pipeline
from spacy_propaganda.records import Record
from spacy_propaganda.text.batch import Batch
from spacy_propaganda.training.parts import part_of

RECURRENCES = "recurrences"  # a key of `extra`, and of a gold span group's attrs
OFFSET = "offset in record"  # a key of `extra`


@cache
def blank(lang: str) -> Language:
    return blank_pipeline(lang)


def passages(records: Iterable[Record]) -> list[Record]:
    """As a pipeline reads them. Each remembers what recurs in its whole text."""
    return [passage for record in records for passage in _passages(record)]


def lines(records: Iterable[Record]) -> list[Record]:
    """PTC has a sentence a line."""
    return [_part(r, *line.span()) for r in records for line in re.finditer(r"\S.*", r.text)]


def _passages(record: Record) -> Iterator[Record]:
    doc = blank("en").make_doc(record.text)
    batch = Batch([doc])
    if len(batch.passages) == 1:
        yield record
        return
    for passage, first, end in zip(batch.passages, batch.bounds, batch.bounds[1:]):
        span = doc[passage.words[0] : passage.words[-1] + 1]
        part = _part(record, span.start_char, span.end_char)
        part.extra[RECURRENCES] = batch.recurrences[first:end]
        yield part


def _part(record: Record, start: int, end: int) -> Record:
    part = part_of(record, start, end)
    return replace(part, id=f"{record.id}:{start}", extra=record.extra | {OFFSET: start})
