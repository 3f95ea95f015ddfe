"""The second stage of the paper's two-stage system."""

from collections.abc import Iterable

from spacy.tokens import Doc

from ..text.batch import Batch, Spans
from .span_component import SpanComponent


class SpanClassifier(SpanComponent):
    """Names the technique of each span that an earlier component left under the same key."""

    def make_batch(self, docs: Iterable[Doc]) -> Batch:
        batch = super().make_batch(docs)
        rows = []
        for i, doc in enumerate(batch.docs):
            spans = doc.spans.get(self.key, [])
            rows += batch.locate(i, [(span.start_char, span.end_char, 0) for span in spans])
        batch.candidates = Spans.from_rows(rows)
        return batch
