"""The model card's plots."""

from pathlib import Path

from matplotlib.figure import Figure

from .accuracy import BUNDLED, in_folds


def scores(path: Path) -> None:
    figure = Figure(figsize=(9, 4), layout="constrained")
    reliability, curve = figure.subplots(1, 2)
    reliability.plot([0, 1], [0, 1], color="lightgrey")
    for name in BUNDLED:
        folds = in_folds(name)
        bins, points = folds["reliability"], folds["curve"]
        reliability.plot([b["score"] for b in bins], [b["right"] for b in bins], "o-", label=name)
        curve.plot([p["recall"] for p in points], [p["precision"] for p in points], label=name)
    for point in points[4::8]:
        where = point["recall"], point["precision"]
        curve.plot(*where, "k.")
        curve.annotate(f" threshold {point['threshold']:.1f}", where)
    reliability.set(title="Reliability", xlabel="Score", ylabel="Share of spans that are right")
    curve.set(title="Precision and recall", xlabel="Recall", ylabel="Precision")
    curve.set(xlim=(0, 1), ylim=(0, 1))
    reliability.legend()
    figure.savefig(path, dpi=110)
