"""Fit the calibration and the threshold on predictions for texts that the model did not see."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from spacy.language import Language

from ..formats.docs import doc_spans
from ..heads.calibration import calibrate, fit_calibration
from ..pipeline.lookup import set_threshold
from ..pipeline.span_component import SpanComponent
from ..records import Record, TextSpan
from ..scoring import credits, score
from ..text.batch import Spans

DETECTOR = "mrc_span_detector"
UNFILTERED = {f"components.{DETECTOR}.threshold": 0.0}  # for `spacy.load(config=...)`
THRESHOLDS = [step / 40 for step in range(4, 37)]
Predictions = list[list[TextSpan]]


@dataclass(frozen=True)
class Tuning:
    labels: Sequence[str]
    calibration: list[float]
    threshold: float = 0.0

    def rescore(self, raw: Sequence[TextSpan]) -> list[TextSpan]:
        scores = calibrate(*_spans(raw, self.labels), self.calibration).tolist()
        return [span._replace(score=new) for span, new in zip(raw, scores)]

    def apply(self, raw: Sequence[TextSpan]) -> list[TextSpan]:
        return above(self.rescore(raw), self.threshold)

    def install(self, nlp: Language) -> None:
        detector = nlp.get_pipe(DETECTOR)
        assert isinstance(detector, SpanComponent) and detector.labels == tuple(self.labels)
        detector.cfg["calibration"] = self.calibration
        set_threshold(nlp, detector, self.threshold)


def predict(nlp: Language, records: Sequence[Record]) -> Predictions:
    return [doc_spans(doc) for doc in nlp.pipe(record.text for record in records)]


def above(spans: Sequence[TextSpan], threshold: float) -> list[TextSpan]:
    return [span for span in spans if (span.score or 0) >= threshold]


def fit_tuning(gold: Sequence[Record], raw: Predictions, labels: Sequence[str]) -> Tuning:
    """`raw` holds each gold text's spans, unfiltered and uncalibrated."""
    truth = [record.spans for record in gold]
    raw = [
        [span for span in spans if span.technique not in record.unlabelled]
        for record, spans in zip(gold, raw)
    ]
    # Fitted to the metric's own credit, a threshold keeps the spans that are expected to raise F1.
    earned = np.array([c for ours, theirs in zip(raw, truth) for c in credits(ours, theirs)])
    spans = _spans([span for spans in raw for span in spans], labels)
    tuning = Tuning(labels, fit_calibration(*spans, earned, len(labels)))
    rescored = [tuning.rescore(spans) for spans in raw]
    results = [score(zip(truth, (above(spans, t) for spans in rescored))) for t in THRESHOLDS]
    merit = [result["f1"] + result["macro_f1"] for result in results]  # so that rare labels count
    smoothed = np.convolve(merit, np.ones(5), mode="same")  # the curve's exact peak is noise
    return replace(tuning, threshold=THRESHOLDS[int(smoothed.argmax())])


def _spans(spans: Sequence[TextSpan], labels: Sequence[str]) -> tuple[Spans, np.ndarray]:
    """With their lengths."""
    rows = Spans.from_rows([(*s[:2], labels.index(s.technique), s.score) for s in spans])
    return rows, rows.ends - rows.starts
