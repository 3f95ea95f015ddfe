"""The official metric, as the scorer of `spacy train` and `spacy evaluate`."""

import warnings
from collections.abc import Callable, Iterable
from typing import Any

from spacy.training import Example
from spacy.util import registry

from ..formats.docs import doc_spans
from ..scoring import Pair, score
from .targets import is_under_another_key, missing_spans_error


@registry.scorers("spacy_propaganda.PartialMatch.v1")
def make_scorer() -> Callable:
    return score_examples


def score_examples(examples: Iterable[Example], *, spans_key: str) -> dict[str, Any]:
    examples = list(examples)
    prefix = f"spans_{spans_key}"
    if is_under_another_key(spans_key, examples):
        # No error: the component may be frozen, beside one that is trained on that other key.
        warnings.warn(str(missing_spans_error(spans_key, examples)), stacklevel=2)
        return {f"{prefix}_{name}": None for name in "prf"}
    scores = score(_pair(example, spans_key) for example in examples)
    return {
        **{f"{prefix}_{name}": value for name, value in _short_names(scores).items()},
        f"{prefix}_macro_f": scores["macro_f1"],
        f"{prefix}_exact_f": scores["exact_f1"],
        f"{prefix}_text_label_f": scores["text_label_f1"],
        f"{prefix}_per_type": {
            technique: _short_names(row) for technique, row in scores["per_technique"].items()
        },
    }


def _short_names(scores: dict[str, Any]) -> dict[str, float]:
    return {"p": scores["precision"], "r": scores["recall"], "f": scores["f1"]}


def _pair(example: Example, spans_key: str) -> Pair:
    group = example.reference.spans.get(spans_key)
    unlabelled = [] if group is None else group.attrs.get("unlabelled", [])
    predicted = doc_spans(example.predicted, spans_key)
    return (
        doc_spans(example.reference, spans_key),
        [span for span in predicted if span.technique not in unlabelled],
    )
