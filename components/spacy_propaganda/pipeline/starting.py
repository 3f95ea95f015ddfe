"""Give a component its untrained head."""

from collections.abc import Iterable, Mapping

import numpy as np
import torch
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model

from ..heads.span_model import encode_words, head_shim
from ..text.batch import Batch


def span_lengths(
    examples: Iterable[Example], spans_key: str, single_label: str | None
) -> dict[str, float]:
    """The mean length in tokens of each label's gold spans."""
    lengths: dict[str, list[int]] = {}
    for example in examples:
        for span in example.reference.spans.get(spans_key, []):
            lengths.setdefault(single_label or span.label_, []).append(len(span))
    return {label: float(np.mean(found)) for label, found in lengths.items()}


def build_head(
    model: Model,
    queries: Mapping[str, str],
    lengths: Mapping[str, float],
    vocab: Vocab,
    nlp: Language | None,
    component_name: str,
) -> None:
    docs = [
        nlp.make_doc(query) if nlp else Doc(vocab, words=query.split())
        for query in queries.values()
    ]
    for _, upstream in nlp.pipeline if nlp else []:
        if component_name in getattr(upstream, "listening_components", []):
            docs = [upstream(doc) for doc in docs]
    batch = Batch(docs)
    words, _ = encode_words(model, batch, is_train=False)
    encoded = [words[batch.doc_words(i)].mean(0) for i in range(len(docs))]
    shim = head_shim(model)
    shim.build(words.shape[1], len(docs))
    shim.module.prepare(torch.stack(encoded), torch.tensor([lengths.get(q, 1.0) for q in queries]))
