"""A head with one BIO chain per label."""

import numpy as np
import torch
from spacy.util import registry
from thinc.api import Model
from torch import Tensor, nn

from ..encoders.encoder import Encoder
from ..text.batch import INSIDE, Batch, Spans
from .crf import BEGIN, CONTINUE, CRF, OUT, Sequences
from .span_model import WordHead, word_model


@registry.architectures("spacy_propaganda.CRFTagger.v1")
def build_crf_tagger(*, encoder: Encoder, learn_rate_factor: float = 20.0) -> Model:
    return word_model(encoder, CRFHead, learn_rate_factor)


class CRFHead(WordHead):
    per_label = ("emit.weight", "emit.bias", "crf.transitions", "crf.opening", "crf.closing")

    def __init__(self, width: int, labels: int) -> None:
        super().__init__()
        self.emit = nn.Linear(width, labels * 3)
        with torch.no_grad():
            self.emit.bias[OUT::3] = 3.0  # most words are outside a span
        self.crf = CRF(labels)

    def forward(self, words: Tensor) -> Tensor:
        return self.emit(words).unflatten(-1, (-1, 3))

    def loss(self, words: Tensor, batch: Batch) -> Tensor:
        tags = torch.as_tensor(_bio_tags(batch), device=words.device)
        likelihood = self.crf.log_likelihood(self(words), tags, Sequences(batch.bounds))
        known = torch.as_tensor(batch.targets.known[batch.bounds[:-1]], device=words.device)
        return -(likelihood * known).sum() / len(words)

    def decode(self, words: Tensor, batch: Batch) -> Spans:
        """The Viterbi spans, each scored by its words' mean marginal of being in a span."""
        emissions, sequences = self(words), Sequences(batch.bounds)
        tags = self.crf.viterbi(emissions, sequences).T
        inside = 1 - self.crf.marginals(emissions, sequences)[..., OUT].cpu().numpy().T
        labels, positions = np.nonzero(tags != OUT)
        firsts = np.flatnonzero(tags[labels, positions] == BEGIN)
        lengths = np.diff(firsts, append=len(positions))
        scores = np.add.reduceat(inside[labels, positions], firsts) / lengths
        return Spans(positions[firsts], positions[firsts] + lengths, labels[firsts], scores)


def _bio_tags(batch: Batch) -> np.ndarray:
    """[words, labels]. A chain cannot hold overlapping spans, so those become one."""
    tags = np.full(batch.targets.tags[..., INSIDE].shape, OUT)
    spans = batch.targets.spans
    tags[spans.starts, spans.labels] = BEGIN
    for start, end, label, _ in zip(*spans):
        tags[start + 1 : end, label] = CONTINUE
    return tags
