"""The figure that we steer by: five folds over the 751 training and dev texts."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import spacy
import srsly
import typer

from spacy_propaganda.records import Record
from spacy_propaganda.scoring import matches, score
from spacy_propaganda.techniques import DEFINITIONS
from spacy_propaganda.training.export import export
from spacy_propaganda.training.tuning import (
    THRESHOLDS,
    Candidate,
    Candidates,
    Predictions,
    Tuning,
    above,
    find_candidates,
    fit_tuning,
)

from ..data import sources
from ..data.mixes import FOLDS, others
from ..data.swaps import move_abroad, swap_sides
from ..recipes import stages
from ..recipes.runs import save_results
from .evaluate import news_scores

CALIBRATION_BINS = 10


def main(recipe: str) -> None:
    gold = sources.gold()
    raw = out_of_fold(recipe)
    tunings = cross_tuned(gold, raw["exported"])

    def final(variant: str) -> Predictions:
        return [tunings[i % FOLDS].apply(spans) for i, spans in enumerate(raw[variant])]

    def kept(first: str, second: str) -> list[bool]:
        """For each text that differs between two variants, whether its techniques stay."""
        return [
            {span.technique for span in before} == {span.technique for span in after}
            for one, other, before, after in zip(
                variants()[first], variants()[second], final(first), final(second)
            )
            if one.text != other.text
        ]

    truth, predicted = [record.spans for record in gold], final("exported")
    rescored = [tunings[i % FOLDS].rescore(spans) for i, spans in enumerate(raw["exported"])]
    results = {
        **score(zip(truth, predicted), interval=True),
        "f1_before_export": score(zip(truth, final("torch")))["f1"],
        **news_scores(sources.fold_articles(), final("news")),
        "swapped_texts": len(kept("exported", "swapped")),
        "swap_kept_techniques": float(np.mean(kept("exported", "swapped"))),
        "abroad_kept_techniques": float(np.mean(kept("abroad", "abroad swapped"))),
        "calibration_error": _calibration_error(_reliability(truth, predicted)),
        "reliability": _reliability(truth, [above(spans, 0.1) for spans in rescored]),
        "curve": [_curve_point(truth, rescored, threshold) for threshold in THRESHOLDS],
    }
    save_results(f"{recipe}-cross-validation", results)


def tuning(recipe: str) -> Tuning:
    """The calibration and threshold for a pipeline that is trained on all gold texts."""
    return fit_tuning(sources.gold(), out_of_fold(recipe)["exported"], list(DEFINITIONS))


def cross_tuned(gold: Sequence[Record], raw: Candidates) -> list[Tuning]:
    """For each fold, a tuning fitted on the other folds."""
    return [
        fit_tuning(others(gold, fold), others(raw, fold), list(DEFINITIONS))
        for fold in range(FOLDS)
    ]


@cache
def variants() -> dict[str, list[Record]]:
    """The texts that each fold's export predicts its share of."""
    swapped = [swap_sides(record) for record in sources.gold()]
    return {
        "exported": sources.gold(),
        "swapped": swapped,
        "abroad": [move_abroad(record) for record in sources.gold()],
        "abroad swapped": [move_abroad(record) for record in swapped],
        "news": sources.fold_articles(),
    }


def out_of_fold(recipe: str) -> dict[str, Candidates]:
    """Each text's unfiltered spans from the model that did not see it."""
    folds = [_fold_predictions(stages.last_stage(recipe, fold), fold) for fold in range(FOLDS)]
    return {
        variant: [
            [Candidate(*row) for row in folds[i % FOLDS][variant][i // FOLDS]]
            for i in range(sum(len(fold[variant]) for fold in folds))
        ]
        for variant in folds[0]
    }


def _fold_predictions(pipeline: Path, fold: int) -> Any:
    path = pipeline / "held-out.json"
    if not path.exists():
        nlp = spacy.load(pipeline)
        predictions = {"torch": find_candidates(nlp, sources.gold()[fold::FOLDS])}
        export(nlp)
        for variant, records in variants().items():
            predictions[variant] = find_candidates(nlp, records[fold::FOLDS])
        srsly.write_json(path, predictions)
    return srsly.read_json(path)


def _reliability(truth: Predictions, predicted: Predictions) -> list[dict[str, float]]:
    scores = np.array([span.score for spans in predicted for span in spans], dtype=float)
    right = np.array([hit for ours, gold in zip(predicted, truth) for hit in matches(ours, gold)])
    bins = np.minimum(scores * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int)
    return [
        {
            "score": float(scores[bins == b].mean()),
            "right": float(right[bins == b].mean()),
            "spans": int((bins == b).sum()),
        }
        for b in np.unique(bins)
    ]


def _calibration_error(bins: list[dict[str, float]]) -> float:
    gaps = [abs(row["score"] - row["right"]) for row in bins]
    return float(np.average(gaps, weights=[row["spans"] for row in bins]))


def _curve_point(truth: Predictions, rescored: Predictions, threshold: float) -> dict[str, float]:
    scores = score(zip(truth, (above(labels, threshold) for labels in rescored)))
    return {"threshold": threshold, **{key: scores[key] for key in ("precision", "recall", "f1")}}


if __name__ == "__main__":
    typer.run(main)
