"""Score a pipeline in each language, on text that no training stage and no calibration has seen."""

from collections.abc import Callable, Sequence
from itertools import compress
from typing import Any

import typer
from spacy.language import Language

import spacy_propaganda
from spacy_propaganda.records import Record, TextSpan
from spacy_propaganda.scoring import score
from spacy_propaganda.text.any_language import LANGUAGES
from spacy_propaganda.training.tuning import Predictions, predict

from ..data import human_labels, other_languages, real_text
from ..recipes.runs import save_results
from .real import answered_twice, one_labeller_scores, real_scores
from .steadiness import kept_techniques

Scores = dict[str, Any]
Measure = Callable[[Sequence[Record], Predictions], Scores]
ALL = "all"  # the row of all languages that a measure has; of the model labels, without English


def main(name: str, model: str) -> None:
    save_results(f"{name}-languages", by_language(spacy_propaganda.load(model)))


def by_language(nlp: Language) -> dict[str, dict[str, Scores]]:
    """A row a language. Only what a row has under a set's name rests on human labels."""
    passages, english = other_languages.held_out("scored"), answered_twice("scored")
    columns = {
        "model_labelled": {
            **_each_language(nlp, passages, one_labeller_scores),
            "en": real_scores(english, predict(nlp, [passage for passage, _ in english])),
        },
        "parallel": against_english(nlp, real_text.parallel_sentences()),
    }
    for name in human_labels.READERS:
        measure = {"unlp-2025": by_character, "slavic": by_text}.get(name, by_span)
        columns[name] = _each_language(nlp, human_labels.scored(name), measure)
    rows: dict[str, dict[str, Scores]] = {row: {} for row in (ALL, *LANGUAGES)}
    for name, column in columns.items():
        for language, scores in column.items():
            scores.pop("per_technique", None)  # a language has too few spans for that
            rows.setdefault(language, {})[name] = scores
    return rows


def against_english(nlp: Language, sentences: Sequence[dict[str, str]]) -> dict[str, Scores]:
    """How often a sentence keeps its English techniques, and its spans for each English one."""
    found = {
        language: predict(nlp, [Record(i, row[language]) for i, row in enumerate(sentences)])
        for language in sentences[0]
    }
    english = found.pop("en")
    found[ALL] = [spans for predicted in found.values() for spans in predicted]
    results = {}
    for language, predicted in found.items():
        originals = english * (len(predicted) // len(english))
        rate = sum(map(len, predicted)) / max(sum(map(len, originals)), 1)
        results[language] = {**kept_techniques(originals, predicted), "span_rate": rate}
    return results


def by_span(records: Sequence[Record], predicted: Predictions) -> Scores:
    """The shared task's metric, without the techniques that nobody looked for."""
    pairs = (
        (record.spans, [span for span in spans if span.technique not in record.unlabelled])
        for record, spans in zip(records, predicted)
    )
    scores = score(pairs, interval=True)
    return {key: scores[key] for key in ("texts", "precision", "recall", "f1", "f1_interval")}


def by_character(records: Sequence[Record], predicted: Predictions) -> Scores:
    """UNLP's metric: is a character in a span, whatever its technique?"""

    def characters(spans: Sequence[Sequence[TextSpan]]) -> set[tuple[int, int]]:
        return {(i, at) for i, some in enumerate(spans) for s in some for at in range(*s[:2])}

    return _overlap(characters([r.spans for r in records]), characters(predicted), len(records))


def by_text(records: Sequence[Record], predicted: Predictions) -> Scores:
    """Has a text any technique?"""
    truth = {i for i, record in enumerate(records) if record.spans}
    return _overlap(truth, {i for i, spans in enumerate(predicted) if spans}, len(records))


def _overlap(truth: set, found: set, texts: int) -> Scores:
    hits = len(truth & found)
    return {
        "texts": texts,
        "precision": hits / max(len(found), 1),
        "recall": hits / max(len(truth), 1),
        "f1": 2 * hits / max(len(truth) + len(found), 1),
    }


def _each_language(nlp: Language, records: Sequence[Record], measure: Measure) -> dict[str, Scores]:
    predicted = predict(nlp, records)
    languages = [record.extra["language"] for record in records]
    results = {ALL: measure(records, predicted)}
    for language in sorted(set(languages)):
        rows = [each == language for each in languages]
        results[language] = measure(list(compress(records, rows)), list(compress(predicted, rows)))
    return results


if __name__ == "__main__":
    typer.run(main)
