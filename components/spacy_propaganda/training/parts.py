"""Cut long texts for training, since a text is never shared out over several steps."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from spacy.language import Language

from ..records import Record
from ..text.passages import split_passages

PART_WORDS = 400  # enough for a part to show what its text repeats


def in_parts(nlp: Language, records: Iterable[Record]) -> Iterator[Record]:
    """Cut between passages, which no span of a detector crosses. Blank texts are left out."""
    for record in records:
        doc = nlp.make_doc(record.text)
        passages = split_passages(doc)
        cuts, words = [0], 0
        for passage in passages:
            if words >= PART_WORDS:
                cuts.append(doc[int(passage.words[0])].idx)
                words = 0
            words += len(passage.words)
        if passages:
            yield from (part_of(record, *place) for place in pairwise([*cuts, len(record.text)]))


def part_of(record: Record, start: int, end: int) -> Record:
    text = record.text[start:end]
    spans = [
        span._replace(start=max(span.start, start) - start, end=min(span.end, end) - start)
        for span in record.spans
        if span.start < end and span.end > start
    ]
    return replace(record, text=text, spans=spans)
