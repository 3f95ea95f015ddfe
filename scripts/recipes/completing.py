"""Complete human labels that lack a span or its technique, with a trained stage's help."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from spacy_propaganda.records import Record
from spacy_propaganda.techniques import DEFINITIONS
from spacy_propaganda.text.batch import INSIDE, Batch, Spans, tag_words

from ..data.human_labels import TECHNIQUES
from ..data.parts import blank
from .distil import taught
from .runs import SOFT_TAGS

FAINTEST = 0.03  # below this probability, a model has no idea where a technique is


def completed(helper: Path, records: Sequence[Record], lang: str) -> list[Record]:
    """Each record names its techniques in `extra`. Its spans, if it has any, have none."""
    results = []
    for record in taught(helper, records, lang):
        chances, techniques = record.extra[SOFT_TAGS] / 255, record.extra[TECHNIQUES]
        if record.spans:
            marked = [(span.start, span.end, 0) for span in record.spans]
            places = Batch([blank(lang).make_doc(record.text)]).locate(0, marked)
            tags = named(chances, [place[:2] for place in places], techniques)
        else:
            tags = placed(chances, techniques)
        soft_tags = (tags * 255).round().astype(np.uint8)
        results.append(replace(record, spans=[], extra=record.extra | {SOFT_TAGS: soft_tags}))
    return results


def placed(chances: np.ndarray, techniques: Collection[str]) -> np.ndarray:
    """Each of the techniques becomes certain where the model finds it likeliest. Others go."""
    peaks = chances[..., INSIDE].max(0)
    factors = _are(techniques) / np.where(peaks < FAINTEST, 1, peaks)
    return (chances * factors[:, None]).clip(max=1)


def named(
    chances: np.ndarray, places: Sequence[tuple[int, int]], techniques: Collection[str]
) -> np.ndarray:
    """Each run of words gets the technique that fits most of them. Words outside get none."""
    rows, is_marked = [], np.zeros(len(chances), dtype=bool)
    for start, end in places:
        fit = np.log(chances[start:end, :, INSIDE] + 0.002).mean(0)
        rows.append((start, end, np.where(_are(techniques), fit, -np.inf).argmax(), 1))
        is_marked[start:end] = True
    certain = tag_words(Spans.from_rows(rows), *chances.shape[:2])
    return np.where(certain[..., INSIDE, None] > 0, certain, chances * is_marked[:, None, None])


def _are(techniques: Collection[str]) -> np.ndarray:
    return np.array([technique in techniques for technique in DEFINITIONS])
