"""Against forgetting: a pipeline's own answers are its targets wherever the user gave none."""

import json
import random
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from spacy.language import Language
from spacy.training import Example
from spacy.util import minibatch

from ..formats.docs import doc_spans, record_to_doc
from ..heads.one_pass import OnePassHead
from ..heads.span_model import encoded_parts, head_shim
from ..pipeline.span_component import SpanComponent
from ..pipeline.targets import build_targets
from ..records import Record
from ..text.batch import Batch

TEXTS = Path(__file__).with_name("rehearsal_texts.json")


def rehearsal_texts(nlp: Language, words: float, seed: int) -> list[str]:
    """Our own English texts, up to so many words. None for a pipeline that reads no English."""
    if "en" not in nlp.meta.get("languages", [nlp.lang]):
        return []
    texts = json.loads(TEXTS.read_bytes())
    random.Random(seed).shuffle(texts)
    so_far = np.cumsum([len(text.split()) for text in texts])
    return texts[: np.searchsorted(so_far, words) + 1]


def with_own_answers(
    nlp: Language, component: SpanComponent, records: Sequence[Record], labels: Sequence[str]
) -> Iterator[Example]:
    """Examples in which the component has filled in those of its labels that are `unlabelled`.

    `labels` are those that it will have: its present ones, then the new ones.
    """
    for group in minibatch(records, 64):
        examples = [_example(nlp, component, record) for record in group]
        if not any(set(record.unlabelled) & set(component.labels) for record in group):
            yield from examples
        elif isinstance(head_shim(component.model).module, OnePassHead):
            yield from _with_probabilities(component, examples, labels)
        else:
            yield from (_example(nlp, component, _with_spans(nlp, component, r)) for r in group)


def word_probabilities(component: SpanComponent, batch: Batch) -> np.ndarray:
    """Of a one-pass detector: [words, labels, 3]."""
    head = head_shim(component.model).module
    with torch.no_grad():
        parts = encoded_parts(component.model, batch)
        return np.concatenate([head.probabilities(words, part) for _, part, words in parts])


def _example(nlp: Language, component: SpanComponent, record: Record) -> Example:
    return Example(nlp.make_doc(record.text), record_to_doc(nlp, record, component.key))


def _with_probabilities(
    component: SpanComponent, examples: list[Example], labels: Sequence[str]
) -> list[Example]:
    batch = component.make_batch(example.predicted for example in examples)
    _, tags, known = build_targets(batch, examples, component.key, labels)
    old = slice(len(component.labels))
    tags[:, old] = np.where(known[:, old, None], tags[:, old], word_probabilities(component, batch))
    for i, example in enumerate(examples):
        attrs = example.reference.spans[component.key].attrs
        attrs["soft_tags"] = (255 * tags[batch.doc_words(i)]).astype(np.float16)
        attrs["unlabelled"] = _without(attrs.get("unlabelled", ()), component.labels)
    return examples


def _with_spans(nlp: Language, component: SpanComponent, record: Record) -> Record:
    """The other heads learn from spans alone."""
    found = doc_spans(component(nlp.make_doc(record.text)), component.key)
    return replace(
        record,
        spans=record.spans + [span for span in found if span.technique in record.unlabelled],
        unlabelled=_without(record.unlabelled, component.labels),
    )


def _without(labels: Sequence[str], others: Collection[str]) -> tuple[str, ...]:
    return tuple(label for label in labels if label not in others)
