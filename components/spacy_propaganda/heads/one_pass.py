"""One-pass MRC: the text is encoded once, and every query is answered from that encoding."""

from functools import partial

import numpy as np
import torch
from spacy.util import registry
from thinc.api import Model
from torch import Tensor, nn

from ..encoders.encoder import Encoder
from ..text.batch import INSIDE, Batch, Spans
from ..text.decoding import decode_tags
from ..text.recurrence import FEATURES
from .losses import Loss
from .span_model import WordHead, word_model

CONTEXT_WORDS = 120  # the most words that share one context vector
CONTEXT = 3  # the answer after INSIDE, START and END: is the technique in this context at all?


@registry.architectures("spacy_propaganda.OnePassMRC.v1")
def build_one_pass_mrc(*, encoder: Encoder, loss: Loss, learn_rate_factor: float = 5.0) -> Model:
    """`learn_rate_factor` is the head's learning rate over the optimiser's."""
    return word_model(encoder, partial(OnePassHead, loss=loss), learn_rate_factor)


class OnePassHead(WordHead):
    """Matches each word, and its passage's mean, against each label's query.

    A query is encoded once, as the starting point of its label's weights. Training moves far
    from it, so changing a trained label's query changes nothing.
    """

    per_label = ("queries", "label_weights", "query_shift", "bias")
    added_later = ("recurrence",)
    queries: Tensor
    label_weights: Tensor

    def __init__(self, width: int, labels: int, *, loss: Loss) -> None:
        super().__init__()
        self.elementwise_loss = loss
        self.norm = nn.LayerNorm(width, elementwise_affine=False)
        self.register_buffer("queries", torch.zeros(labels, width))
        self.register_buffer("label_weights", torch.ones(labels))
        self.recurrence = nn.Parameter(torch.zeros(FEATURES, width))
        self.query_gain = nn.Parameter(torch.full((4, width), 0.5))
        self.query_shift = nn.Parameter(torch.zeros(labels, 4, width))
        self.bias = nn.Parameter(torch.tensor([-1.0, -3.0, -3.0, -2.5]).repeat(labels, 1))

    def prepare(self, queries: Tensor, span_lengths: Tensor) -> None:
        self.queries.copy_(nn.functional.normalize(queries - queries.mean(0), dim=-1))
        # The metric counts spans and the loss counts words: rein in techniques with long spans.
        self.label_weights.copy_(span_lengths.rsqrt())

    def forward(self, words: Tensor, contexts: Tensor, batch: Batch) -> tuple[Tensor, Tensor]:
        """Logits for words, [words, labels, 3], and for contexts, [contexts, labels]."""
        recurrences = torch.as_tensor(batch.recurrences).to(words).log1p()
        words = torch.addmm(self.norm(words), recurrences, self.recurrence.to(words))
        sizes = torch.bincount(contexts)
        means = words.new_zeros(len(sizes), words.shape[1]).index_add(0, contexts, words)
        means = means / sizes[:, None]
        probes = (self.queries[:, None] * self.query_gain + self.query_shift).to(words)
        present = means @ probes[:, CONTEXT].T + self.bias[:, CONTEXT]
        tags = torch.einsum("nw,lcw->nlc", words, probes[:, :CONTEXT]) + self.bias[:, :CONTEXT]
        return tags + present[contexts, :, None], present

    def loss(self, words: Tensor, batch: Batch) -> Tensor:
        contexts = _contexts(batch).to(words.device)
        logits, present = self(words, contexts, batch)
        tags = torch.as_tensor(batch.targets.tags, device=words.device)
        known = torch.as_tensor(batch.targets.known, device=words.device).float()

        def context_max(values: Tensor) -> Tensor:
            index = contexts[:, None].expand_as(values)
            return torch.zeros_like(present).scatter_reduce(0, index, values, "amax")

        word_loss = self.elementwise_loss(logits, tags) * known[..., None]
        context_loss = self.elementwise_loss(present, context_max(tags[..., INSIDE]))
        return (
            (word_loss[..., INSIDE] * self.label_weights).sum()
            + 0.25 * word_loss[..., INSIDE + 1 :].sum()
            + 0.5 * (context_loss * context_max(known)).sum()
        ) / len(words)

    def probabilities(self, words: Tensor, batch: Batch) -> np.ndarray:
        if words.is_cpu:  # in single precision, the batch's size shows in a score's fourth digit
            words = words.double()
        logits, _ = self(words, _contexts(batch).to(words.device), batch)
        return logits.sigmoid().float().cpu().numpy()

    def decode(self, words: Tensor, batch: Batch) -> Spans:
        return decode_tags(self.probabilities(words, batch), batch.bounds)


def _contexts(batch: Batch) -> Tensor:
    """Each word's context: its passage, or an equal part of a long one."""
    lengths = np.diff(batch.bounds)
    parts = -(-lengths // CONTEXT_WORDS)
    passage = np.repeat(np.arange(len(lengths)), lengths)
    part = (np.arange(len(batch)) - batch.bounds[passage]) * parts[passage] // lengths[passage]
    return torch.from_numpy((np.cumsum(parts) - parts)[passage] + part)
