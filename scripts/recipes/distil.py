"""Give texts a teacher's word probabilities as their targets."""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import spacy
import torch
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.util import minibatch

from spacy_propaganda.formats.docs import record_to_doc
from spacy_propaganda.heads.span_model import encode_words, head_shim
from spacy_propaganda.pipeline.lookup import our_components
from spacy_propaganda.records import Record
from spacy_propaganda.techniques import SPANS_KEY
from spacy_propaganda.training.export import export


def taught_docs(teacher: Path, records: Sequence[Record]) -> Path:
    """A DocBin. It is kept inside the teacher's folder, which retraining clears."""
    digest = hashlib.md5("\0".join(record.text for record in records).encode()).hexdigest()
    path = teacher / f"taught-{digest[:8]}.spacy"
    if not path.exists():
        nlp = spacy.load(teacher) if spacy.prefer_gpu() else export(spacy.load(teacher))
        DocBin(["ORTH"], docs=_taught(nlp, records)).to_disk(path.with_suffix(".partial"))
        path.with_suffix(".partial").rename(path)
    return path


def _taught(nlp: Language, records: Sequence[Record]) -> Iterator[Doc]:
    (detector,) = our_components(nlp)
    for group in minibatch(records, 1024):
        batch = detector.make_batch(record_to_doc(nlp, record) for record in group)
        with torch.no_grad():
            words, _ = encode_words(detector.model, batch, is_train=False)
            chances = head_shim(detector.model).module.probabilities(words, batch)
        tags = (chances * 255).round().astype(np.uint8)
        for i, doc in enumerate(batch.docs):
            doc.spans[SPANS_KEY].attrs = {"soft_tags": tags[batch.doc_words(i)]}
            yield doc
