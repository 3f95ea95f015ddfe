"""The tables of docs/paper.md."""

from collections.abc import Callable
from functools import partial

from .markdown import results, table, with_interval

# Each row: its title, our system, the paper's dev figure.
_BESIDE_THE_PAPER: dict[str, list] = {
    "augmentation": [
        ("Two-stage fine-tuning", "two-stage-ptc-first", 0.19322),
        ("Enlarged training set", "two-stage-enlarged", 0.21053),
        ("Training set alone", "two-stage", 0.19073),
    ],
    "losses": [
        ("Cross-entropy", "two-stage", 0.19073),
        ("Focal", "two-stage-focal", 0.20453),
        ("Asymmetric", "two-stage-asymmetric", 0.20817),
    ],
    "negatives": [
        ("2 negatives", "mrc-2", 0.2986),
        ("4 negatives", "mrc-4", 0.3665),
        ("10 negatives", "mrc-10", 0.3463),
        ("4 negatives, enlarged training set", "mrc-4-enlarged", 0.3779),
        ("All negatives", "mrc-all", 0.2815),
    ],
    "paper_headline": [("BERT-MRC, by argmax", "bert-mrc-4-enlarged", 0.3779)],
}
_SYSTEMS = {
    "Two-stage": "two-stage",
    "Per-technique CRF": "crf",
    "Published MRC, 4 negatives": "mrc-4",
    "One-pass MRC": "one-pass",
}


def beside_the_paper(rows: list) -> str:
    return table(
        ["", "Paper, dev", "Ours, dev", "Ours, test (95% interval)", "Our epochs"],
        (
            [title, theirs, *_f1(system), results("paper")[system]["epochs"]]
            for title, system, theirs in rows
        ),
    )


def systems() -> str:
    ours = results("paper")
    return table(
        ["", "Dev", "Test", "Overlapping spans found", "Training, CPU s", "Texts a CPU second"],
        (
            [
                title,
                *_f1(system),
                f"{ours[system]['overlapping_found']:.0%}",
                round(ours[system]["training_cpu_seconds"]),
                round(ours[system]["texts_per_cpu_second"]),
            ]
            for title, system in _SYSTEMS.items()
        ),
    )


def classifier() -> str:
    ours = results("paper")
    rows = _BESIDE_THE_PAPER["losses"]
    return table(
        ["Loss", "Accuracy on the test set's gold spans"],
        ([title, ours[system]["classifier_accuracy"]] for title, system, _ in rows),
    )


def _f1(system: str) -> tuple[float, str]:
    row = results("paper")[system]
    return row["dev"], with_interval(row["test"], row["test_interval"])


TABLES: dict[str, Callable[[], str]] = {
    "systems": systems,
    "classifier": classifier,
    **{name: partial(beside_the_paper, rows) for name, rows in _BESIDE_THE_PAPER.items()},
}
