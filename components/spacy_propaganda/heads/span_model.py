"""Join an encoder and a torch head into the thinc model that a component holds.

A span model takes a `Batch`. It returns `Spans`, or in training the loss with a callback that
backpropagates it.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import safetensors.torch
import srsly
import torch
from thinc.api import Model, torch2xp, xp2torch
from torch import Tensor, nn

from ..encoders.encoder import Encoder, encode_passages, encoder_shim, read
from ..encoders.torch_shim import TorchShim
from ..errors import InputError
from ..text.batch import Batch, Spans
from ..text.passages import Reading

PART_WORDS = 8000


class Head(nn.Module):
    """Built as `Head(width, labels)` once both are known."""

    per_label: tuple[str, ...] = ()  # the tensors whose first dimension goes label by label
    added_later: tuple[str, ...] = ()  # those that earlier formats lack; they start as zeros

    def prepare(self, queries: Tensor, span_lengths: Tensor) -> None:
        """Before training, take note of each label's encoded query and mean span length."""


class WordHead(Head):
    """Works from one vector a word: [len(batch), width]."""

    def loss(self, words: Tensor, batch: Batch) -> Tensor:
        raise NotImplementedError

    def decode(self, words: Tensor, batch: Batch) -> Spans:
        raise NotImplementedError


class Question(NamedTuple):
    passage: int
    query: str
    subject: Any  # what the head needs to make sense of the answer
    context: slice = slice(None)  # the words of the passage that are read

    def reading(self, batch: Batch) -> Reading:
        return Reading(batch.passages[self.passage].part(self.context), self.query)


class QueryHead(Head):
    """Has each passage encoded once per question. An answer is [1 + words, width], [CLS] first."""

    def ask(self, batch: Batch) -> list[Question]:
        """The questions, in passage order."""
        raise NotImplementedError

    def loss(self, answers: Sequence[Tensor], questions: list[Question], batch: Batch) -> Tensor:
        raise NotImplementedError

    def decode(self, answer: Tensor, question: Question, batch: Batch) -> list[tuple]:
        """Rows for `Spans`."""
        raise NotImplementedError


class HeadShim(TorchShim):
    def __init__(self, make_head: Callable[[int, int], Head], learn_rate_factor: float) -> None:
        super().__init__(learn_rate_factor)
        self.make_head = make_head

    def build(self, width: int, labels: int) -> None:
        self.cfg = {"width": width, "labels": labels}
        self.hold(self.make_head(width, labels))

    def to_bytes(self) -> bytes:
        if self.module is None:
            return srsly.msgpack_dumps({})
        weights = safetensors.torch.save(self.module.state_dict())
        return srsly.msgpack_dumps({**self.cfg, "weights": weights})

    def from_bytes(self, data: bytes) -> "HeadShim":
        if saved := srsly.msgpack_loads(data):
            with torch.random.fork_rng(devices=[]):  # loading leaves the user's seed alone
                self.build(saved["width"], saved["labels"])
            fresh = self.module.state_dict()
            later = {name: fresh[name] for name in self.module.added_later}
            self.module.load_state_dict(later | safetensors.torch.load(saved["weights"]))
        return self

    def take_over(
        self, trained: Head, labels: Sequence[str], trained_labels: Sequence[str]
    ) -> None:
        """Copy a head with other labels: what its labels share, and those that this one has."""
        kept = [label for label in labels if label in trained_labels]
        rows, trained_rows = (
            [some.index(label) for label in kept] for some in (labels, trained_labels)
        )
        weights = self.module.state_dict()
        for name, tensor in trained.state_dict().items():
            if name in trained.per_label:
                by_label = tensor.reshape(len(trained_labels), -1)
                weights[name].view(len(labels), -1)[rows] = by_label[trained_rows]
            else:
                weights[name].copy_(tensor)


def word_model(encoder: Encoder, make_head: Callable, learn_rate_factor: float) -> Model:
    shim = HeadShim(make_head, learn_rate_factor)
    return Model("word_span_model", _forward_words, layers=[encoder], shims=[shim])


def query_model(encoder: Encoder, make_head: Callable, learn_rate_factor: float) -> Model:
    if not encoder_shim(encoder):
        raise InputError(
            "This architecture encodes a query together with the text, which only "
            "spacy_propaganda.Encoder.v1 can do."
        )
    shim = HeadShim(make_head, learn_rate_factor)
    return Model("query_span_model", _forward_queries, layers=[encoder], shims=[shim])


def head_shim(model: Model) -> HeadShim:
    (shim,) = model.shims
    assert isinstance(shim, HeadShim)
    return shim


def encode_words(model: Model, batch: Batch, is_train: bool) -> tuple[Tensor, Callable]:
    """One vector for each word of a batch."""
    if encoder_shim(model.layers[0]):
        words, backprop = encode_passages(model.layers[0], batch.passages, is_train)
    else:
        words, backprop = _encode_docs(model, batch, is_train)
    return xp2torch(words, requires_grad=is_train), backprop


def encoded_parts(model: Model, batch: Batch) -> Iterator[tuple[slice, Batch, Tensor]]:
    """A batch's parts with their places and word vectors, so that few are in memory at once."""
    # Another encoder needs whole Docs.
    words = PART_WORDS if encoder_shim(model.layers[0]) else len(batch)
    for place, part in batch.parts(words):
        yield place, part, encode_words(model, part, is_train=False)[0]


def _encode_docs(model: Model, batch: Batch, is_train: bool) -> tuple[Any, Callable]:
    xp = model.ops.xp
    by_doc, backprop_docs = model.layers[0](batch.docs, is_train)
    doc_starts = np.cumsum([0, *map(len, batch.docs)])
    rows = batch.tokens + np.repeat(doc_starts[:-1], np.diff(batch.doc_bounds))
    tokens = xp.concatenate([vectors for vectors in by_doc if len(vectors)])

    def backprop(gradient: Any) -> None:
        token_gradient = xp.zeros_like(tokens)
        token_gradient[rows] = gradient
        backprop_docs(xp.split(token_gradient, doc_starts[1:-1].tolist()))

    return tokens[rows], backprop


def _forward_words(model: Model, batch: Batch, is_train: bool) -> tuple[Any, Any]:
    head: WordHead = head_shim(model).module.train(is_train)
    if is_train:
        words, backprop = encode_words(model, batch, is_train)
        return _learn(head.loss(words, batch), words, backprop)
    with torch.no_grad():
        parts = encoded_parts(model, batch)
        found = [head.decode(words, part).moved(place.start) for place, part, words in parts]
    return Spans.joined(found), None


def _forward_queries(model: Model, batch: Batch, is_train: bool) -> tuple[Any, Any]:
    head: QueryHead = head_shim(model).module.train(is_train)

    def answer(questions: list[Question]) -> tuple[Sequence[Tensor], Tensor, Callable]:
        readings = [question.reading(batch) for question in questions]
        array, backprop = read(model.layers[0], readings, is_train)
        vectors = xp2torch(array, requires_grad=is_train)
        return vectors.split([1 + len(r.passage.words) for r in readings]), vectors, backprop

    questions = head.ask(batch)
    if is_train:
        if not questions:
            return 0.0, lambda _: None
        answers, vectors, backprop = answer(questions)
        return _learn(head.loss(answers, questions, batch), vectors, backprop)
    rows = []
    with torch.no_grad():
        for group in _bounded_groups(questions, batch):
            for question, vectors in zip(group, answer(group)[0]):
                rows += head.decode(vectors, question, batch)
    return Spans.from_rows(rows), None


def _bounded_groups(questions: list[Question], batch: Batch) -> Iterator[list[Question]]:
    """Questions about one passage, few enough that their answers fit in memory."""
    group: list[Question] = []
    for question in questions:
        words = len(question.reading(batch).passage.words)
        if group and (group[0].passage != question.passage or len(group) * words > 10_000):
            yield group
            group = []
        group.append(question)
    if group:
        yield group


def _learn(loss: Tensor, vectors: Tensor, backprop_encoder: Callable) -> tuple[float, Callable]:
    def backprop(_: None) -> None:
        loss.backward()
        assert vectors.grad is not None
        backprop_encoder(torch2xp(vectors.grad))

    return loss.item(), backprop
