"""Stock spancat, with all that we give ourselves: the same pretrained encoder, held-out texts,
number of passes and a tuned threshold; and with candidate spans that suit the task."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import spacy
import torch
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Adam, Ops, Ragged, warmup_linear

from spacy_propaganda.encoders.torch_backbone import has_bf16
from spacy_propaganda.formats.docs import doc_spans, record_to_doc
from spacy_propaganda.records import Record, TextSpan
from spacy_propaganda.scoring import credits, score
from spacy_propaganda.techniques import SPANS_KEY
from spacy_propaganda.training import own_data
from spacy_propaganda.training.batching import batch_by_length
from spacy_propaganda.training.held_out import split
from spacy_propaganda.training.tuning import Predictions, above

from .tasks import Task

BATCH_WORDS = 250
THRESHOLDS = [0.02, 0.05, *(step / 10 for step in range(1, 10))]
MOST_SENTENCES = 3


def train(
    task: Task, records: Sequence[Record], learn_rate: float, seed: int
) -> Callable[[Sequence[Record]], Predictions]:
    training, held_out = split(records, own_data.HELD_OUT_SHARE, seed)
    spacy.util.fix_random_seed(seed)
    nlp = _pipeline(task)
    examples = [_example(nlp, record) for record in training]
    nlp.initialize(lambda: examples)
    # As in our encoder: fixed word embeddings, no pooler, and bf16 where it is native.
    component: Any = nlp.get_pipe("transformer")
    component.model.transformer.get_input_embeddings().requires_grad_(False)
    component.model.transformer.pooler = None
    batcher = batch_by_length(words=BATCH_WORDS)
    epochs = round(own_data.usual_epochs(sum(map(len, examples))))
    batches = [b for _ in range(epochs) for b in batcher(random.sample(examples, len(examples)))]
    rate: Any = warmup_linear(learn_rate, len(batches) // 12, len(batches))
    optimizer = Adam(rate, L2=0.01, use_averages=False)
    for batch in batches:
        with torch.autocast("cpu", torch.bfloat16, enabled=has_bf16()):
            nlp.update(batch, sgd=optimizer)
        optimizer.step_schedules()

    def find(some: Sequence[Record], threshold: float) -> Predictions:
        docs = nlp.pipe((record.text for record in some), batch_size=16)
        return [_best(above(doc_spans(doc), threshold)) for doc in docs]

    gold, found = [record.spans for record in held_out], find(held_out, 0)
    best = max(THRESHOLDS, key=lambda t: score(zip(gold, (above(s, t) for s in found)))["f1"])
    return lambda some: find(some, best)


def _pipeline(task: Task) -> Language:
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("transformer", config={"model": {"name": own_data.ENGLISH_BACKBONE}})
    listener = {
        "@architectures": "spacy-transformers.TransformerListener.v1",
        "pooling": {"@layers": "reduce_mean.v1"},
    }
    config = {
        "spans_key": SPANS_KEY,
        "threshold": THRESHOLDS[0],
        "model": {"tok2vec": listener},
        "suggester": {"@misc": "adaptation.sentence_runs"}
        if task.has_long_spans
        else {"@misc": "spacy.ngram_suggester.v1", "sizes": [1, 2, 3]},
    }
    nlp.add_pipe("spancat", config=config)
    return nlp


@spacy.registry.misc("adaptation.sentence_runs")
def _make_suggester() -> Callable:
    return _sentence_runs


def _sentence_runs(docs: Iterable[Doc], *, ops: Ops | None = None) -> Ragged:
    runs = [
        [
            (first.start, last.end)
            for i, first in enumerate(sentences)
            for last in sentences[i : i + MOST_SENTENCES]
        ]
        for sentences in (list(doc.sents) for doc in docs)
    ]
    places = np.array([run for some in runs for run in some], dtype="i").reshape(-1, 2)
    return Ragged(places, np.array([len(some) for some in runs], dtype="i"))  # type: ignore[arg-type]


def _example(nlp: Language, record: Record) -> Example:
    """spancat learns nothing from a span that is no candidate, so each moves to the nearest."""
    doc = nlp.get_pipe("sentencizer")(nlp.make_doc(record.text))
    places = nlp.get_pipe("spancat").suggester([doc]).dataXd.tolist()  # type: ignore[attr-defined]
    words = [doc[start:end] for start, end in places]
    moved = set()
    for span in record.spans:
        candidates = [TextSpan(some.start_char, some.end_char, span.technique) for some in words]
        moved.add(candidates[int(np.argmax(credits(candidates, [span])))])
    return Example(doc, record_to_doc(nlp, replace(record, spans=sorted(moved))))


def _best(spans: list[TextSpan]) -> list[TextSpan]:
    """Of candidates that overlap, the likeliest."""
    kept: list[TextSpan] = []
    for span in sorted(spans, key=lambda span: -(span.score or 0)):
        if not any(span.start < other.end and other.start < span.end for other in kept):
            kept.append(span)
    return kept
