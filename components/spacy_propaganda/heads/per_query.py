"""BERT-MRC as published (section 3.2): one pass over `[CLS] query [SEP] text` per technique."""

import random
from collections.abc import Sequence
from functools import partial

import numpy as np
import torch
from spacy.util import registry
from thinc.api import Model
from torch import Tensor, nn

from ..encoders.encoder import Encoder
from ..text.batch import INSIDE, START, Batch
from .losses import Loss
from .span_model import QueryHead, Question, query_model

ENDS_PER_START = 16  # bounds the pairs that the matcher sees


@registry.architectures("spacy_propaganda.PerQueryMRC.v1")
def build_per_query_mrc(
    *,
    encoder: Encoder,
    loss: Loss,
    negatives: int | None = 4,
    match_weight: float = 0.1,
    border_threshold: float = 0.5,
    learn_rate_factor: float = 5.0,
) -> Model:
    """negatives: how many absent techniques a text is asked about in each epoch; null for all.
    match_weight: the weight of the span-match loss beside the start and end losses.
    border_threshold: the probability that makes a word a start or end; 0.5 is the paper's argmax.
    """
    make_head = partial(
        PerQueryHead,
        loss=loss,
        negatives=negatives,
        match_weight=match_weight,
        border_threshold=border_threshold,
    )
    return query_model(encoder, make_head, learn_rate_factor)


class PerQueryHead(QueryHead):
    def __init__(
        self,
        width: int,
        labels: int,
        *,
        loss: Loss,
        negatives: int | None,
        match_weight: float,
        border_threshold: float,
    ) -> None:
        super().__init__()
        self.elementwise_loss, self.negatives, self.match_weight = loss, negatives, match_weight
        self.border_threshold = border_threshold
        # One logit each for start and end, which equals the paper's two-way softmax.
        self.borders = nn.Linear(width, 2)
        nn.init.constant_(self.borders.bias, -4.0)
        # The paper's linear matcher scores start and end apart, and cannot learn to pair them.
        self.matcher = nn.Sequential(nn.Linear(2 * width, width), nn.GELU(), nn.Linear(width, 1))

    def ask(self, batch: Batch) -> list[Question]:
        return [
            Question(passage, batch.queries[label], label)
            for passage in range(len(batch.passages))
            for label in (
                self._sample(batch, passage) if self.training else range(len(batch.queries))
            )
        ]

    def _sample(self, batch: Batch, passage: int) -> list[int]:
        start, end = batch.bounds[passage : passage + 2]
        present = batch.targets.tags[start:end, :, INSIDE].max(axis=0) > 0.5
        known = batch.targets.known[start]
        absent = np.flatnonzero(known & ~present).tolist()
        if self.negatives is not None:
            absent = random.sample(absent, min(self.negatives, len(absent)))
        return np.flatnonzero(known & present).tolist() + absent

    def loss(self, answers: Sequence[Tensor], questions: list[Question], batch: Batch) -> Tensor:
        gold = batch.targets.spans
        gold_passages = batch.passage_of(gold.starts)
        borders, border_targets, pairs, pair_targets = [], [], [], []
        for answer, (passage, _, label, _) in zip(answers, questions):
            words = answer[1:]
            first, end = batch.bounds[passage : passage + 2]
            tags = batch.targets.tags[first:end, label, START:]
            borders.append(self.borders(words))
            border_targets.append(tags)
            starts, lasts = _pair_up(self._are_borders(borders[-1]) | (tags > 0.5))
            ours = gold.select((gold_passages == passage) & (gold.labels == label))
            right = set(zip(ours.starts - first, ours.ends - first - 1))
            pairs.append(torch.cat([words[starts], words[lasts]], dim=-1))
            pair_targets += [pair in right for pair in zip(starts, lasts)]
        logits = torch.cat(borders)
        loss = self.elementwise_loss(logits, logits.new_tensor(np.concatenate(border_targets)))
        match = self.matcher(torch.cat(pairs))[:, 0]
        match_loss = self.elementwise_loss(match, match.new_tensor(pair_targets))
        return loss.mean(0).sum() + self.match_weight * match_loss.sum() / max(len(match), 1)

    def decode(self, answer: Tensor, question: Question, batch: Batch) -> list[tuple]:
        words = answer[1:]
        starts, lasts = _pair_up(self._are_borders(self.borders(words)))
        scores = self.matcher(torch.cat([words[starts], words[lasts]], dim=-1))[:, 0].sigmoid()
        first = batch.bounds[question.passage]
        taken = np.zeros(len(words), dtype=bool)
        rows = []
        for score, start, last in sorted(zip(scores.tolist(), starts, lasts), reverse=True):
            if not taken[start : last + 1].any():  # of overlapping answers, the best one stays
                taken[start : last + 1] = True
                rows.append((first + start, first + last + 1, question.subject, score))
        return rows

    def _are_borders(self, logits: Tensor) -> np.ndarray:
        return (logits.sigmoid() > self.border_threshold).cpu().numpy()


def _pair_up(is_border: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """From [words, 2] flags, each start with each of the nearest ends at or after it."""
    starts, lasts = np.flatnonzero(is_border[:, 0]), np.flatnonzero(is_border[:, 1])
    nearest = np.searchsorted(lasts, starts)[:, None] + np.arange(ENDS_PER_START)
    exists = nearest < len(lasts)
    return starts[np.nonzero(exists)[0]], lasts[nearest[exists]]
