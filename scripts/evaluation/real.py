"""Scores on the held-out real passages, which two model labellers labelled independently."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from spacy_propaganda.records import Record
from spacy_propaganda.scoring import score
from spacy_propaganda.training.tuning import Predictions

from ..data import real_labels
from .reliability import calibration_error

Answers = tuple[Record, Record]  # one passage, with each labeller's spans


@cache
def answered_twice(half: str | None) -> list[Answers]:
    first, second = real_labels.held_out(half=half).values()
    by_id = {record.id: record for record in second}
    return [(record, by_id[record.id]) for record in first if record.id in by_id]


def real_scores(answers: Sequence[Answers], predicted: Predictions) -> dict[str, Any]:
    """A prediction is scored against each labeller's spans. Clean means that neither had any."""
    pairs = [(answer.spans, ours) for both, ours in zip(answers, predicted) for answer in both]
    clean = [bool(ours) for (a, b), ours in zip(answers, predicted) if not a.spans and not b.spans]
    scores = score(pairs)
    return {
        **{key: scores[key] for key in ("precision", "recall", "f1", "per_technique")},
        "passages": len(answers),
        "clean": len(clean),
        "clean_flagged": sum(clean) / max(len(clean), 1),
        "calibration_error": calibration_error(*map(list, zip(*pairs))),
        "labellers_agree": score((a.spans, b.spans) for a, b in answers)["f1"],
    }


def one_labeller_scores(passages: Sequence[Record], predicted: Predictions) -> dict[str, Any]:
    scores = real_scores([(passage, passage) for passage in passages], predicted)
    del scores["labellers_agree"]
    return scores


def by_genre(answers: Sequence[Answers], predicted: Predictions) -> dict[str, dict[str, Any]]:
    genres: dict[str, list[int]] = {}
    for i, (passage, _) in enumerate(answers):
        genres.setdefault(passage.extra["genre"], []).append(i)
    results = {}
    for genre, rows in sorted(genres.items()):
        scores = real_scores([answers[i] for i in rows], [predicted[i] for i in rows])
        results[genre] = {key: scores[key] for key in ("passages", "clean", "f1", "clean_flagged")}
    return results
