"""Give every text that we have a teacher's word probabilities as its targets."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import spacy
import torch
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.util import minibatch

from spacy_propaganda.formats.docs import record_to_doc
from spacy_propaganda.formats.records import Record
from spacy_propaganda.models.span_model import encode_words, head_shim
from spacy_propaganda.pipeline.span_component import SpanComponent
from spacy_propaganda.pipeline.targets import build_targets
from spacy_propaganda.techniques import SPANS_KEY
from spacy_propaganda.training.export import export

from . import mixes
from .swaps import swap_sides

TEACHER_SHARE = 0.7  # the rest of a target is the text's own label


def soft_labelled(teacher: Path) -> Path:
    path = teacher / "soft-labelled.spacy"  # inside the pipeline: retraining it clears this
    if not path.exists():
        docs = _taught(export(spacy.load(teacher)), mixes.model_labelled() + mixes.news())
        DocBin(["ORTH"], docs=docs).to_disk(path.with_suffix(".part"))
        path.with_suffix(".part").rename(path)
    return path


def _taught(nlp: Language, records: Sequence[Record]) -> Iterator[Doc]:
    """A text with its sides swapped gets the same targets as the text itself."""
    for group in minibatch(records, 256):
        docs = [record_to_doc(nlp, record) for record in group]
        for record, doc, tags in zip(group, docs, _targets(nlp, docs)):
            twin = record_to_doc(nlp, swap_sides(record))
            differs = twin.text != record.text and len(twin) == len(doc)
            for version in (doc, twin) if differs else (doc,):
                version.spans[SPANS_KEY].attrs = {"soft_tags": tags.astype("float16")}
                yield version


def _targets(nlp: Language, docs: list[Doc]) -> list[np.ndarray]:
    detector = nlp.get_pipe("mrc_span_detector")
    assert isinstance(detector, SpanComponent)
    batch = detector.make_batch(docs)
    with torch.no_grad():
        words, _ = encode_words(detector.model, batch, is_train=False)
        taught = head_shim(detector.model).module.probabilities(words, batch)
    own = build_targets(batch, [Example(doc, doc) for doc in docs], SPANS_KEY, detector.labels)
    mixed = taught + (1 - TEACHER_SHARE) * own.known[..., None] * (own.tags - taught)
    return [mixed[batch.doc_words(i)] for i in range(len(docs))]
