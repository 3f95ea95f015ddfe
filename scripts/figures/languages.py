"""The model card's tables for "multilingual"."""

from typing import Any

from spacy_propaganda.detection.language import language_name
from spacy_propaganda.text.any_language import LANGUAGES

from ..evaluation.multilingual import ALL
from .markdown import results, table, with_interval

FEWEST_CHARGED = 5  # passages with a technique, below which F1 says nothing
_HUMAN_SETS = {
    "wanlp": "WANLP",
    "armpro": "ArMPro",
    "roman-urdu": "Roman Urdu",
    "unlp-2025": "UNLP",
    "slavic": "Slavic",
}


def languages() -> str:
    rows = results("multilingual-languages")
    titles = {code: language_name(code) for code in LANGUAGES}
    return table(
        [
            "Language",
            "Model labels: F1",
            "Model labels: clean flagged",
            "Translations: same techniques",
            "The same, of flagged ones",
            "Translations: spans against English",
            "Human labels: F1",
        ],
        (
            [title, *_model_labelled(rows[code]), *_parallel(rows[code]), _human(code, rows[code])]
            for code, title in [
                *sorted(titles.items(), key=lambda entry: entry[1]),
                (ALL, "All but English"),
            ]
        ),
    )


def human_sets() -> str:
    def row(title: str, scores: Any) -> list[object]:
        interval = scores.get("f1_interval")
        f1 = with_interval(scores["f1"], interval) if interval else scores["f1"]
        return [title, scores["texts"], f1, scores["precision"], scores["recall"]]

    overall = results("multilingual-languages")[ALL]
    return table(
        ["Set", "Scored texts", "F1 (95% interval)", "Precision", "Recall"],
        (row(title, overall[name]) for name, title in _HUMAN_SETS.items()),
    )


def _model_labelled(row: Any) -> list[str]:
    scores = row["model_labelled"]
    is_measured = scores["passages"] - scores["clean"] >= FEWEST_CHARGED
    return [
        f"{scores['f1']:.2f}" if is_measured else "",
        f"{scores['clean_flagged']:.0%} of {scores['clean']}",
    ]


def _parallel(row: Any) -> list[str]:
    if not (scores := row.get("parallel")):
        return [""] * 3
    shares = [f"{scores[key]:.0%}" for key in ("kept", "kept_of_flagged")]
    return [*shares, f"{scores['span_rate']:.2f}×"]


def _human(code: str, row: Any) -> str:
    if code in ("en", ALL):
        return "[Above](#figures)" if code == "en" else ""
    found = (f"{title} {row[name]['f1']:.2f}" for name, title in _HUMAN_SETS.items() if name in row)
    return ", ".join(found) or "None"


TABLES = {make.__name__: make for make in (languages, human_sets)}
