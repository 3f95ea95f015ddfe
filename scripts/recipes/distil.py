"""Give texts a teacher's word probabilities as their targets."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import spacy
from spacy.language import Language
from spacy.util import minibatch

from spacy_propaganda.records import Record
from spacy_propaganda.techniques import SPANS_KEY
from spacy_propaganda.training.export import export
from spacy_propaganda.training.rehearsal import word_probabilities
from spacy_propaganda.training.tuning import detector_of

from ..data.parts import RECURRENCES
from .runs import SOFT_TAGS, training_doc
from .saving import whole

SHARD_TEXTS = 2000  # a few minutes of a large teacher on a CPU: the most that a stop can lose


def taught(teacher: Path, records: Sequence[Record], lang: str = "en") -> list[Record]:
    """The answers are kept inside the teacher's folder, which retraining clears."""
    shards = minibatch(records, SHARD_TEXTS)
    answers = (tags for shard in shards for tags in _answers(teacher, shard, lang))
    return [
        replace(record, extra=record.extra | {SOFT_TAGS: tags}, unlabelled=())
        for record, tags in zip(records, answers, strict=True)
    ]


def _answers(teacher: Path, records: Sequence[Record], lang: str) -> list[np.ndarray]:
    texts = "\0".join(record.text for record in records)
    path = teacher / f"answers-{hashlib.md5(texts.encode()).hexdigest()[:12]}.npz"
    if not path.exists():
        detector = detector_of(_load(teacher))
        batch = detector.make_batch(training_doc(record, lang) for record in records)
        for i, doc in enumerate(batch.docs):
            if (counts := doc.spans[SPANS_KEY].attrs.get(RECURRENCES)) is not None:
                batch.recurrences[batch.doc_words(i)] = counts
        tags = (word_probabilities(detector, batch) * 255).round().astype(np.uint8)
        with whole(path) as unfinished, unfinished.open("wb") as file:
            np.savez_compressed(file, tags=tags, cuts=batch.doc_bounds[1:-1])
    with np.load(path) as saved:
        return np.split(saved["tags"], saved["cuts"])


@cache
def _load(teacher: Path) -> Language:
    return spacy.load(teacher) if spacy.prefer_gpu() else export(spacy.load(teacher))
