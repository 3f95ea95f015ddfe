"""The paper's technique classifier (section 3.1.2), which reads `[CLS] span [SEP] context`."""

from collections.abc import Sequence
from functools import partial

import torch
from spacy.util import registry
from thinc.api import Model
from torch import Tensor, nn

from ..encoders.encoder import Encoder
from ..text.batch import Batch, Spans
from .losses import Loss
from .span_model import QueryHead, Question, query_model

CONTEXT_WORDS = 120  # on each side of a span; else a long paragraph is read whole for every span
LONGEST_LENGTH = 32  # longer spans share one length embedding


@registry.architectures("spacy_propaganda.SpanClassifier.v1")
def build_span_classifier(
    *, encoder: Encoder, loss: Loss, length_width: int = 32, learn_rate_factor: float = 5.0
) -> Model:
    make_head = partial(SpanClassifierHead, loss=loss, length_width=length_width)
    return query_model(encoder, make_head, learn_rate_factor)


class SpanClassifierHead(QueryHead):
    """Names a span's technique from the context's [CLS], the span's mean and its length."""

    per_label = ("output.weight", "output.bias")

    def __init__(self, width: int, labels: int, *, loss: Loss, length_width: int) -> None:
        super().__init__()
        self.elementwise_loss = loss
        self.length = nn.Embedding(LONGEST_LENGTH, length_width)
        self.output = nn.Linear(2 * width + length_width, labels)
        nn.init.constant_(self.output.bias, -3.0)

    def ask(self, batch: Batch) -> list[Question]:
        spans: Spans = batch.targets.spans if self.training else batch.candidates
        questions = []
        for start, end in sorted(set(zip(spans.starts, spans.ends))):
            passage = int(batch.passage_of(start))
            text = batch.passages[passage].doc[batch.tokens[start] : batch.tokens[end - 1] + 1].text
            first = batch.bounds[passage]
            context = slice(max(start - first - CONTEXT_WORDS, 0), end - first + CONTEXT_WORDS)
            questions.append(Question(passage, text, (start, end), context))
        return questions

    def forward(self, answer: Tensor, question: Question, batch: Batch) -> Tensor:
        first = batch.bounds[question.passage] + question.context.start
        start, end = (word - first for word in question.subject)
        length = self.length.weight[min(end - start, LONGEST_LENGTH) - 1]
        return self.output(torch.cat([answer[0], answer[1:][start:end].mean(0), length]))

    def loss(self, answers: Sequence[Tensor], questions: list[Question], batch: Batch) -> Tensor:
        logits = torch.stack([self(*asked, batch) for asked in zip(answers, questions)])
        rows = {question.subject: row for row, question in enumerate(questions)}
        targets = torch.zeros_like(logits)
        for start, end, label, _ in zip(*batch.targets.spans):
            targets[rows[start, end], label] = 1
        known = logits.new_tensor(batch.targets.known[[start for start, _ in rows]])
        return (self.elementwise_loss(logits, targets) * known).sum() / len(logits)

    def decode(self, answer: Tensor, question: Question, batch: Batch) -> list[tuple]:
        score, label = self(answer, question, batch).sigmoid().max(0)
        return [(*question.subject, int(label), float(score))]
