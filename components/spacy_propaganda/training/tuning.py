"""Fit the calibration and the threshold on predictions for texts that the model did not see."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from spacy.language import Language
from spacy.util import minibatch

from ..formats.docs import doc_spans
from ..heads.calibration import Evidence, calibrate, fit_calibration
from ..pipeline.lookup import change_setting
from ..pipeline.span_component import SpanComponent
from ..records import Record, TextSpan
from ..scoring import credits, matches, score

DETECTOR = "mrc_span_detector"
THRESHOLDS = [step / 40 for step in range(4, 37)]
# A label is muted if it fires at least this often, and is right less often than that.
MUTE_FIRINGS, MUTE_SHARE = 10, 0.1
Predictions = list[list[TextSpan]]


class Candidate(NamedTuple):
    """A span before calibration and threshold, with what the calibration takes into account."""

    start: int
    end: int
    technique: str
    score: float
    characters: int
    passage_words: int

    @property
    def span(self) -> TextSpan:
        return TextSpan(*self[:4])


Candidates = list[list[Candidate]]


@dataclass(frozen=True)
class Tuning:
    labels: Sequence[str]
    calibration: list[float]
    threshold: float = 0.0
    muted: Sequence[str] = ()

    def rescore(self, raw: Sequence[Candidate]) -> list[TextSpan]:
        scores = calibrate(_evidence(raw, self.labels), self.calibration).round(4).tolist()
        return [
            candidate.span._replace(score=new)
            for candidate, new in zip(raw, scores)
            if candidate.technique not in self.muted
        ]

    def apply(self, raw: Sequence[Candidate]) -> list[TextSpan]:
        """The spans that a pipeline gives once this is installed."""
        return above(self.rescore(raw), self.threshold)

    def install(self, nlp: Language) -> None:
        detector = detector_of(nlp)
        assert detector.labels == tuple(self.labels)
        detector.cfg["calibration"] = self.calibration
        change_setting(nlp, detector, "threshold", self.threshold)
        change_setting(nlp, detector, "muted", list(self.muted))


def detector_of(nlp: Language) -> SpanComponent:
    detector = nlp.get_pipe(DETECTOR)
    assert isinstance(detector, SpanComponent)
    return detector


def predict(nlp: Language, records: Sequence[Record]) -> Predictions:
    return [doc_spans(doc) for doc in nlp.pipe(record.text for record in records)]


def find_candidates(nlp: Language, records: Sequence[Record]) -> Candidates:
    detector = detector_of(nlp)
    found: Candidates = []
    for group in minibatch(records, nlp.batch_size):
        batch, spans = detector.predict_raw(nlp.make_doc(record.text) for record in group)
        owners = np.searchsorted(batch.doc_bounds, spans.starts, side="right") - 1
        evidence = (column.tolist() for column in Evidence.of(batch, spans))
        by_doc: Candidates = [[] for _ in group]
        for owner, start, end, label, *known in zip(owners, spans.starts, spans.ends, *evidence):
            span = batch.docs[owner][batch.tokens[start] : batch.tokens[end - 1] + 1]
            by_doc[owner].append(
                Candidate(span.start_char, span.end_char, detector.labels[label], *known)
            )
        found += map(sorted, by_doc)
    return found


def above(spans: Sequence[TextSpan], threshold: float) -> list[TextSpan]:
    return [span for span in spans if (span.score or 0) >= threshold]


def fit_tuning(gold: Sequence[Record], raw: Candidates, labels: Sequence[str]) -> Tuning:
    truth = [record.spans for record in gold]
    raw = [
        [candidate for candidate in candidates if candidate.technique not in record.unlabelled]
        for record, candidates in zip(gold, raw)
    ]
    # Fitted to the metric's own credit, a threshold keeps the spans that are expected to raise F1.
    spans = [[candidate.span for candidate in candidates] for candidates in raw]
    earned = np.array([c for ours, theirs in zip(spans, truth) for c in credits(ours, theirs)])
    evidence = _evidence([candidate for candidates in raw for candidate in candidates], labels)
    tuning = Tuning(labels, fit_calibration(evidence, earned, len(labels)))
    rescored = [tuning.rescore(candidates) for candidates in raw]
    results = [score(zip(truth, (above(spans, t) for spans in rescored))) for t in THRESHOLDS]
    merit = [result["f1"] + result["macro_f1"] for result in results]  # so that rare labels count
    smoothed = np.convolve(merit, np.ones(5), mode="same")  # the curve's exact peak is noise
    return replace(tuning, threshold=THRESHOLDS[int(smoothed.argmax())])


def almost_never_right(gold: Sequence[Record], predicted: Predictions) -> list[str]:
    """The labels to mute."""
    hits: dict[str, list[bool]] = {}
    for record, spans in zip(gold, predicted):
        for span, hit in zip(spans, matches(spans, record.spans)):
            hits.setdefault(span.technique, []).append(hit)
    return sorted(
        label
        for label, found in hits.items()
        if len(found) >= MUTE_FIRINGS and np.mean(found) < MUTE_SHARE
    )


def _evidence(candidates: Sequence[Candidate], labels: Sequence[str]) -> Evidence:
    indices = np.array([labels.index(candidate.technique) for candidate in candidates], dtype=int)
    known = np.array([candidate[3:] for candidate in candidates], dtype=float).reshape(-1, 3)
    return Evidence(indices, *known.T)
