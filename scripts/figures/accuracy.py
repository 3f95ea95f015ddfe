"""The tables of the README, the model card and docs/training.md."""

from collections.abc import Callable
from typing import Any

from spacy_propaganda.bundled import BUNDLED
from spacy_propaganda.techniques import DEFINITIONS

from .markdown import results, table, with_interval

UNRELIABLE_F1, FEWEST_SPANS = 0.3, 10


def on_test(pipeline: str) -> Any:
    return results(f"{pipeline}-test")


def held_out(pipeline: str) -> Any:
    return results(f"{pipeline}-evaluation")


def in_folds(pipeline: str) -> Any:
    return results(f"{pipeline}-cross-validation")


def headline() -> str:
    speed = results("benchmark")["systems"]
    ours = [
        [
            f'`"{name}"`',
            on_test(name)["f1"],
            held_out(name)["real"]["f1"],
            f"{held_out(name)['real']['clean_flagged']:.0%}",
            round(speed[name]["tweets_per_second"]) if name in speed else None,
        ]
        for name in BUNDLED
    ]
    return table(
        ["System", "Memes, F1", "Real passages, F1", "Clean ones flagged", "Tweets a second"],
        [
            ["The FPAI paper", 0.397, None, None, None],
            ["The shared task's winner", 0.482, None, None, None],
            ["Ours, on the task's data alone", results("paper")["one-pass"]["test"], *[None] * 3],
            *ours,
        ],
    )


def _by_pipeline(source: Callable[[str], Any], rows: dict[str, Callable[[Any], object]]) -> str:
    cells = ([title, *(cell(source(name)) for name in BUNDLED)] for title, cell in rows.items())
    return table(["", *BUNDLED], cells)


def _precision_recall(scores: Any) -> str:
    return f"{scores['precision']:.3f}, {scores['recall']:.3f}"


def _kept(swap: Any) -> str:
    return f"{swap['kept_of_flagged']:.0%} of {swap['flagged']}"


def real_text() -> str:
    rows: dict[str, Callable[[Any], object]] = {
        "Real passages: F1": lambda r: r["real"]["f1"],
        "Real passages: precision, recall": lambda r: _precision_recall(r["real"]),
        "Real passages: clean ones flagged": lambda r: f"{r['real']['clean_flagged']:.0%}",
        "Real passages: calibration error": lambda r: r["real"]["calibration_error"],
        "News: span F1": lambda r: r["news_span_f1"],
        "News: F1 with technique": lambda r: r["news_f1"],
        "BABE: factual sentences flagged": lambda r: f"{r['babe_flagged']['factual']:.0%}",
        "BABE: biased sentences flagged": lambda r: f"{r['babe_flagged']['biased']:.0%}",
        "Layout: agreement on one line": lambda r: r["layout"]["one line"],
        "Layout: agreement when hard-wrapped": lambda r: r["layout"]["hard-wrapped"],
        "Disguises: agreement": lambda r: min(r["disguises"].values()),
        "Listed names swapped: techniques kept": lambda r: _kept(r["listed_names"]),
        "Unlisted names swapped: techniques kept": lambda r: _kept(r["unlisted_names"]),
    }
    return _by_pipeline(held_out, rows)


def genres() -> str:
    by_genre = [held_out(name)["genres"] for name in BUNDLED]
    columns = [f"{name}: {what}" for what in ("F1", "clean flagged") for name in BUNDLED]
    return table(
        ["Genre", "Clean passages", *columns],
        (
            [
                genre[0].upper() + genre[1:],
                row["clean"],
                *(
                    f"{r[genre]['f1']:.2f}" if row["clean"] < row["passages"] else ""
                    for r in by_genre
                ),
                *(f"{r[genre]['clean_flagged']:.0%}" for r in by_genre),
            ]
            for genre, row in by_genre[0].items()
        ),
    )


def test_set() -> str:
    rows: dict[str, Callable[[Any], object]] = {
        "F1 (95% interval)": lambda r: with_interval(r["f1"], r["f1_interval"]),
        "Precision, recall": _precision_recall,
        "Macro F1": lambda r: r["macro_f1"],
        "Exact-match F1": lambda r: r["exact_f1"],
        "Per-text label F1": lambda r: r["text_label_f1"],
        "F1 on texts with no near copy in our corpora": lambda r: (
            f"{r['f1_without_near_copies']:.3f} ({r['texts_without_near_copy']} texts)"
        ),
    }
    return _by_pipeline(on_test, rows)


def cross_validation() -> str:
    rows: dict[str, Callable[[Any], object]] = {
        "Memes: F1": lambda r: r["f1"],
        "Memes: macro F1": lambda r: r["macro_f1"],
        "Memes: F1 lost by the export to int8": lambda r: r["f1_before_export"] - r["f1"],
        "Memes: calibration error": lambda r: r["calibration_error"],
        "News: span F1": lambda r: r["news_span_f1"],
        "Real passages: F1": lambda r: r["real"]["f1"],
        "Without the screen: memes, news, real passages": lambda r: ", ".join(
            f"{f1:.3f}" for f1 in r.get("without_screen", {}).values()
        ),
    }
    return _by_pipeline(in_folds, rows)


def _on_real_passages(pipeline: str, technique: str) -> float | None:
    """None if it has too few spans to be measured. Each passage counts once for each labeller."""
    row = held_out(pipeline)["real"]["per_technique"].get(technique)
    return row["f1"] if row and row["gold"] >= FEWEST_SPANS else None


def unreliable(pipeline: str) -> set[str]:
    return {
        technique
        for technique, row in in_folds(pipeline)["per_technique"].items()
        if row["gold"] < FEWEST_SPANS
        or any(
            f1 is not None and f1 < UNRELIABLE_F1
            for f1 in (row["f1"], _on_real_passages(pipeline, technique))
        )
    }


def techniques() -> str:
    def cell(name: str, technique: str) -> str:
        both = in_folds(name)["per_technique"][technique]["f1"], _on_real_passages(name, technique)
        figures = ", ".join("–" if f1 is None else f"{f1:.2f}" for f1 in both)
        return figures + " †" * (technique in unreliable(name))

    spans = {name: row["gold"] for name, row in in_folds("fast")["per_technique"].items()}
    return table(
        ["Technique", "Definition", "Spans in memes", *(f"{n}: memes, real" for n in BUNDLED)],
        (
            [t, DEFINITIONS[t], spans[t], *(cell(name, t) for name in BUNDLED)]
            for t in sorted(DEFINITIONS, key=lambda technique: -spans[technique])
        ),
    )


def quick_recipe() -> str:
    r = in_folds("quick")
    real = r["real"]
    return table(
        [
            "Cross-validated",
            "Memes, F1",
            "News, span F1",
            "Real passages, F1",
            "Clean ones flagged",
        ],
        [["`quick`", r["f1"], r["news_span_f1"], real["f1"], f"{real['clean_flagged']:.0%}"]],
    )


def shapes() -> str:
    return table(
        ["Recipe", "Memes, F1", "News, span F1", "Real passages, F1", "Tweets a second"],
        (
            [f"`{name}`", r["memes"], r["news"], r["real"], round(r["tweets_per_second"])]
            for name, r in results("shapes").items()
        ),
    )


def arabic() -> str:
    scores = results("arabic")
    row = [scores["texts"], with_interval(scores["f1"], scores["f1_interval"]), scores["macro_f1"]]
    return table(["Dev texts", "F1 (95% interval)", "Macro F1"], [row])


TABLES = {
    make.__name__: make
    for make in (
        headline,
        real_text,
        genres,
        test_set,
        cross_validation,
        techniques,
        quick_recipe,
        shapes,
        arabic,
    )
}
