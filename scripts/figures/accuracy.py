"""The tables of the README, the model card and the data card."""

from collections.abc import Callable
from typing import Any

from spacy_propaganda.bundled import BUNDLED
from spacy_propaganda.techniques import DEFINITIONS

from .markdown import results, table, with_interval


def on_test(pipeline: str) -> Any:
    return results(f"{pipeline}-evaluation")


def in_folds(pipeline: str) -> Any:
    return results(f"{pipeline}-cross-validation")


def headline() -> str:
    speed = results("benchmark")
    ours = [
        [
            f'**`"{name}"`**',
            f"**{on_test(name)['f1']:.3f}**",
            in_folds(name)["f1"],
            round(speed[f"{name}_per_second"]),
        ]
        for name in BUNDLED
    ]
    return table(
        ["System", "Test F1", "Cross-validated F1", "Memes a second, two cores"],
        [
            ["The FPAI paper", 0.397, None, None],
            ["The shared task's winner (Volta)", 0.482, None, None],
            *ours,
        ],
    )


def model_card() -> str:
    def row(title: str, source: Callable, cell: Callable[[Any], object]) -> list[object]:
        return [title, *(cell(source(name)) for name in BUNDLED)]

    def f1(r: Any) -> str:
        return with_interval(r["f1"], r["f1_interval"])

    def precision_recall(r: Any) -> str:
        return f"{r['precision']:.3f}, {r['recall']:.3f}"

    return table(
        ["", *BUNDLED],
        [
            row("Memes, test: F1 (95% interval)", on_test, f1),
            row("Memes, test: precision, recall", on_test, precision_recall),
            row("Memes, test: macro F1", on_test, lambda r: r["macro_f1"]),
            row("Memes, test: exact-match F1", on_test, lambda r: r["exact_f1"]),
            row("Memes, test: per-text label F1", on_test, lambda r: r["text_label_f1"]),
            row("Memes, cross-validated: F1 (95% interval)", in_folds, f1),
            row(
                "Memes, cross-validated: F1 before export",
                in_folds,
                lambda r: r["f1_before_export"],
            ),
            row("Memes, cross-validated: macro F1", in_folds, lambda r: r["macro_f1"]),
            row("Expected calibration error", in_folds, lambda r: r["calibration_error"]),
            row(
                "Texts that keep their techniques with sides swapped",
                in_folds,
                lambda r: f"{r['swap_kept_techniques']:.1%} of {r['swapped_texts']}",
            ),
            row(
                "The same, for politicians without a stand-in",
                in_folds,
                lambda r: f"{r['abroad_kept_techniques']:.1%}",
            ),
            row("News: span identification F1", on_test, lambda r: r["news_span_f1"]),
            row("News: F1 with technique", on_test, lambda r: r["news_f1"]),
            row("Plain sentences flagged", on_test, lambda r: f"{r['plain_flagged']:.1%}"),
        ],
    )


def techniques() -> str:
    rows = [in_folds(name)["per_technique"] for name in BUNDLED]
    names = sorted(DEFINITIONS, key=lambda name: -rows[0][name]["gold"])
    return table(
        ["Technique", "Its query", "Gold spans", *BUNDLED],
        (
            [n, DEFINITIONS[n], rows[0][n]["gold"], *(f"{r[n]['f1']:.2f}" for r in rows)]
            for n in names
        ),
    )


def corpus() -> str:
    files, counts = results("corpus")["files"], ("texts", "without_technique", "spans")
    return table(
        ["File", "Texts", "Without a technique", "Spans", "Labeller's F1 on gold"],
        [
            *(
                [name, *(row[key] for key in counts), row["check_f1"]]
                for name, row in files.items()
            ),
            ["All", *(sum(row[key] for row in files.values()) for key in counts), None],
        ],
    )


def learning_curve() -> str:
    points = results("learning-curve")["points"]
    return table(
        ["Texts", "F1", "Macro F1"], ([p["texts"], p["f1"], p["macro_f1"]] for p in points)
    )


def arabic() -> str:
    scores = results("arabic")
    row = [scores["texts"], with_interval(scores["f1"], scores["f1_interval"]), scores["macro_f1"]]
    return table(["Dev texts", "F1 (95% interval)", "Macro F1"], [row])


TABLES = {
    make.__name__: make
    for make in (headline, model_card, techniques, corpus, learning_curve, arabic)
}
