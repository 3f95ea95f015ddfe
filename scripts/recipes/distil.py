"""Give texts a teacher's word probabilities as their targets."""

import hashlib
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from spacy_propaganda.records import Record
from spacy_propaganda.techniques import SPANS_KEY
from spacy_propaganda.text.words import read_words
from spacy_propaganda.training.export import export
from spacy_propaganda.training.rehearsal import word_probabilities
from spacy_propaganda.training.tuning import detector_of

from ..data.parts import RECURRENCES
from .runs import training_doc
from .saving import whole

SHARD_TEXTS = 2000  # a few minutes of a large teacher on a CPU: the most that a stop can lose


def taught_docs(
    teacher: Path, records: Sequence[Record], shown_as: Sequence[Record] | None = None
) -> Path:
    """A DocBin. It is kept inside the teacher's folder, which retraining clears.

    `shown_as` has the texts that the student is to see instead, word for word.
    """
    pairs = list(zip(records, shown_as or records, strict=True))
    texts = "\0".join(record.text for pair in pairs for record in pair)
    path = teacher / f"taught-{hashlib.md5(texts.encode()).hexdigest()[:8]}.spacy"
    if not path.exists():
        docs, shards = DocBin(["ORTH"]), []
        for start in range(0, len(pairs), SHARD_TEXTS):
            shards.append(shard := path.with_suffix(f".{start}"))
            if not shard.exists():
                taught = _taught(_load(teacher), pairs[start : start + SHARD_TEXTS])
                _save(DocBin(["ORTH"], docs=taught), shard)
            docs.merge(DocBin().from_disk(shard))
        _save(docs, path)
        for shard in shards:
            shard.unlink()
    return path


@cache
def _load(teacher: Path) -> Language:
    return spacy.load(teacher) if spacy.prefer_gpu() else export(spacy.load(teacher))


def _save(docs: DocBin, path: Path) -> None:
    with whole(path) as unfinished:
        docs.to_disk(unfinished)


def _taught(nlp: Language, pairs: Sequence[tuple[Record, Record]]) -> Iterator[Doc]:
    detector = detector_of(nlp)
    batch = detector.make_batch(training_doc(record) for record, _ in pairs)
    for i, doc in enumerate(batch.docs):
        if (counts := doc.spans[SPANS_KEY].attrs.get(RECURRENCES)) is not None:
            batch.recurrences[batch.doc_words(i)] = counts
    tags = (word_probabilities(detector, batch) * 255).round().astype(np.uint8)
    for i, (doc, (record, shown)) in enumerate(zip(batch.docs, pairs)):
        soft_tags = tags[batch.doc_words(i)]
        if shown.text != record.text:
            other = training_doc(shown)
            doc = other if len(read_words(other).tokens) == len(soft_tags) else doc
        attrs = doc.spans[SPANS_KEY].attrs
        attrs.pop("unlabelled", None)  # the teacher looks for every technique
        attrs["soft_tags"] = soft_tags
        yield doc
