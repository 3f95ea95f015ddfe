"""The entry point through which spaCy finds our components and registered functions."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from thinc.api import Model

from .detection import span_scores  # noqa: F401
from .heads import crf_tagger, one_pass, per_query, span_classifier  # noqa: F401
from .pipeline import scorer as _scorer  # noqa: F401
from .pipeline.classifier import SpanClassifier
from .pipeline.span_component import SpanComponent
from .techniques import SPANS_KEY
from .training import batching  # noqa: F401
from .training.start_from import open_component

_ENCODER = {
    "@architectures": "spacy_propaganda.Encoder.v1",
    "name": "sentence-transformers/all-MiniLM-L6-v2",
}
_LOSS = {"@losses": "spacy_propaganda.CrossEntropy.v1"}


def _factory(name: str, architecture: str, model: dict[str, Any], **settings: Any) -> Callable:
    prefix = f"spans_{SPANS_KEY}"
    return Language.factory(
        name,
        assigns=["doc.spans"],
        default_config={
            "model": {"@architectures": f"spacy_propaganda.{architecture}.v1", **model},
            "spans_key": SPANS_KEY,
            "scorer": {"@scorers": "spacy_propaganda.PartialMatch.v1"},
            **settings,
        },
        default_score_weights={f"{prefix}_f": 1.0, f"{prefix}_p": 0.0, f"{prefix}_r": 0.0},
    )


@_factory(
    "mrc_span_detector",
    "OnePassMRC",
    {"encoder": _ENCODER, "loss": _LOSS},
    threshold=0.35,
    muted=[],
)
def make_mrc_span_detector(
    nlp: Language,
    name: str,
    model: Model,
    spans_key: str,
    threshold: float,
    muted: list[str],
    scorer: Callable | None,
) -> SpanComponent:
    """Find spans by asking the text one query per label."""
    return SpanComponent(
        nlp.vocab,
        model,
        name,
        open_component,
        spans_key=spans_key,
        threshold=threshold,
        muted=muted,
        scorer=scorer,
    )


@_factory("crf_span_tagger", "CRFTagger", {"encoder": _ENCODER}, threshold=0.0, single_label=None)
def make_crf_span_tagger(
    nlp: Language,
    name: str,
    model: Model,
    spans_key: str,
    threshold: float,
    scorer: Callable | None,
    single_label: str | None,
) -> SpanComponent:
    """Tag spans with one CRF chain per label, or with one chain named `single_label`."""
    return SpanComponent(
        nlp.vocab,
        model,
        name,
        open_component,
        spans_key=spans_key,
        threshold=threshold,
        scorer=scorer,
        single_label=single_label,
    )


@_factory(
    "span_technique_classifier",
    "SpanClassifier",
    {"encoder": {**_ENCODER, "layers": 2}, "loss": _LOSS},
    threshold=0.0,
)
def make_span_classifier(
    nlp: Language,
    name: str,
    model: Model,
    spans_key: str,
    threshold: float,
    scorer: Callable | None,
) -> SpanClassifier:
    """Name the technique of the spans that are already under `spans_key`."""
    return SpanClassifier(
        nlp.vocab,
        model,
        name,
        open_component,
        spans_key=spans_key,
        threshold=threshold,
        scorer=scorer,
    )
