"""The figure that we steer by: five folds over the 751 training and dev texts."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import spacy
import srsly
import typer

from spacy_propaganda.formats.records import Label, Record
from spacy_propaganda.scoring import matches, score
from spacy_propaganda.techniques import DEFINITIONS
from spacy_propaganda.training.export import export
from spacy_propaganda.training.tuning import (
    THRESHOLDS,
    UNFILTERED,
    Predictions,
    Tuning,
    above,
    fit_tuning,
    predict,
)

from . import recipes, sources
from .runs import save_results
from .swaps import swap_sides

FOLDS = 5
CALIBRATION_BINS = 10


def main(recipe: str) -> None:
    gold = sources.gold()
    raw = out_of_fold(recipe)
    tunings = cross_tuned(gold, raw["exported"])

    def final(variant: str) -> Predictions:
        return [tunings[i % FOLDS].apply(labels) for i, labels in enumerate(raw[variant])]

    truth, predicted = [record.labels for record in gold], final("exported")
    rescored = [tunings[i % FOLDS].rescore(labels) for i, labels in enumerate(raw["exported"])]
    results = {
        **score(zip(truth, predicted), interval=True),
        "f1_before_export": score(zip(truth, final("torch")))["f1"],
        **_swap_consistency(gold, predicted, final("swapped")),
        "calibration_error": _calibration_error(_reliability(truth, predicted)),
        "reliability": _reliability(truth, [above(labels, 0.1) for labels in rescored]),
        "curve": [_curve_point(truth, rescored, threshold) for threshold in THRESHOLDS],
    }
    save_results(f"{recipe}-cross-validation", results)


def tuning(recipe: str) -> Tuning:
    """The calibration and threshold for a pipeline that is trained on all gold texts."""
    return fit_tuning(sources.gold(), out_of_fold(recipe)["exported"], list(DEFINITIONS))


def cross_tuned(gold: Sequence[Record], raw: Predictions) -> list[Tuning]:
    """For each fold, a tuning fitted on the other folds."""
    return [
        fit_tuning(others(gold, fold), others(raw, fold), list(DEFINITIONS))
        for fold in range(FOLDS)
    ]


def others(items: Sequence, fold: int) -> list:
    return [item for i, item in enumerate(items) if i % FOLDS != fold]


def out_of_fold(recipe: str) -> dict[str, Predictions]:
    """Each text's unfiltered spans from the model that did not see it, in three variants."""
    gold, start_from = sources.gold(), recipes.long_stage(recipe)
    folds = []
    for fold in range(FOLDS):
        rest = others(gold, fold)
        pipeline = recipes.last_stage(recipe, f"fold-{fold}", start_from, rest, gold[fold::FOLDS])
        folds.append(_fold_predictions(pipeline, gold[fold::FOLDS]))
    return {
        variant: [
            [Label(*row) for row in folds[i % FOLDS][variant][i // FOLDS]] for i in range(len(gold))
        ]
        for variant in folds[0]
    }


def _fold_predictions(pipeline: Path, held_out: Sequence[Record]) -> Any:
    path = pipeline / "held-out.json"
    if not path.exists():
        nlp = spacy.load(pipeline, config=UNFILTERED)
        predictions = {"torch": predict(nlp, held_out)}
        export(nlp)
        predictions["exported"] = predict(nlp, held_out)
        predictions["swapped"] = predict(nlp, [swap_sides(record) for record in held_out])
        srsly.write_json(path, predictions)
    return srsly.read_json(path)


def _swap_consistency(
    gold: Sequence[Record], predicted: Predictions, swapped: Predictions
) -> dict[str, float]:
    kept = [
        {label.technique for label in before} == {label.technique for label in after}
        for record, before, after in zip(gold, predicted, swapped)
        if swap_sides(record).text != record.text
    ]
    return {"swapped_texts": len(kept), "swap_kept_techniques": sum(kept) / len(kept)}


def _reliability(truth: Predictions, predicted: Predictions) -> list[dict[str, float]]:
    scores = np.array([label.score for labels in predicted for label in labels], dtype=float)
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
