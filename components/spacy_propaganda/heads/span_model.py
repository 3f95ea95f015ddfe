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

from ..encoders.encoder import Encoder, EncoderShim, read
from ..encoders.threads import usable_threads
from ..encoders.torch_shim import TorchShim
from ..errors import InputError
from ..text.batch import Batch, Spans
from ..text.passages import Passage, Reading


class Head(nn.Module):
    """Built as `Head(width, labels)` once both are known."""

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
        doc, words = batch.passages[self.passage]
        return Reading(Passage(doc, words[self.context]), self.query)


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
            self.module.load_state_dict(safetensors.torch.load(saved["weights"]))
        return self


def word_model(encoder: Encoder, make_head: Callable, learn_rate_factor: float) -> Model:
    shim = HeadShim(make_head, learn_rate_factor)
    return Model("word_span_model", _forward_words, layers=[encoder], shims=[shim])


def query_model(encoder: Encoder, make_head: Callable, learn_rate_factor: float) -> Model:
    if not any(isinstance(shim, EncoderShim) for shim in encoder.shims):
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
    xp = model.ops.xp
    by_doc, backprop_docs = model.layers[0](batch.docs, is_train)
    doc_starts = np.cumsum([0, *map(len, batch.docs)])
    rows = batch.tokens + np.repeat(doc_starts[:-1], np.diff(batch.doc_bounds))
    tokens = xp.concatenate([vectors for vectors in by_doc if len(vectors)])

    def backprop(gradient: Any) -> None:
        token_gradient = xp.zeros_like(tokens)
        token_gradient[rows] = gradient
        backprop_docs(xp.split(token_gradient, doc_starts[1:-1].tolist()))

    return xp2torch(tokens[rows], requires_grad=is_train), backprop


def _forward_words(model: Model, batch: Batch, is_train: bool) -> tuple[Any, Any]:
    usable_threads()
    head: WordHead = head_shim(model).module.train(is_train)
    words, backprop = encode_words(model, batch, is_train)
    if is_train:
        return _learn(head.loss(words, batch), words, backprop)
    with torch.no_grad():
        return head.decode(words, batch), None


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
