"""The tables of the data card."""

from collections.abc import Mapping
from typing import Any

from .markdown import results, table

_COUNTS = {"texts": "Texts", "without_technique": "Without a technique", "spans": "Spans"}


def _counted(rows: Mapping[str, Any]) -> list[list[object]]:
    total = {key: sum(row[key] for row in rows.values()) for key in _COUNTS}
    return [[name, *(row[key] for key in _COUNTS)] for name, row in {**rows, "All": total}.items()]


def corpus() -> str:
    files = results("corpus")["files"]
    checks = [row["check_f1"] for row in files.values()] + [None]
    return table(
        ["File", *_COUNTS.values(), "Labeller's F1 on gold"],
        ([*row, check] for row, check in zip(_counted(files), checks)),
    )


def real_english() -> str:
    return table(["Genre", *_COUNTS.values()], _counted(results("corpus")["genres"]))


def real_other_languages() -> str:
    counts = results("corpus")
    translated = {f"{code}, translated": row for code, row in counts["translated"].items()}
    return table(["Language", *_COUNTS.values()], _counted(counts["languages"] | translated))


def held_out_agreement() -> str:
    counts = results("corpus")
    row = [counts["held_out"], counts["held_out_labellers_agree"]]
    return table(["English passages", "F1 between the two labellers"], [row])


def learning_curve() -> str:
    points = results("learning-curve")["points"]
    return table(
        ["Texts", "F1", "Macro F1"], ([p["texts"], p["f1"], p["macro_f1"]] for p in points)
    )


TABLES = {
    make.__name__: make
    for make in (corpus, real_english, real_other_languages, held_out_agreement, learning_curve)
}
