"""The figures that we steer by: five folds over the gold memes, and over some prose."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, compress
from pathlib import Path
from typing import Any

import spacy
import srsly
import typer

from spacy_propaganda.formats.annotations.ptc import without_groups
from spacy_propaganda.records import Record
from spacy_propaganda.scoring import score
from spacy_propaganda.techniques import DEFINITIONS
from spacy_propaganda.training.export import export
from spacy_propaganda.training.tuning import (
    THRESHOLDS,
    Candidate,
    Candidates,
    Predictions,
    Tuning,
    above,
    almost_never_right,
    find_candidates,
    fit_tuning,
)

from ..data import other_languages, sources
from ..data.mixes import FOLDS, others
from ..data.swaps import swap_sides, with_unseen_names
from ..recipes import stages
from ..recipes.runs import save_results
from ..recipes.saving import whole
from ..recipes.table import RECIPES
from .news import news_scores
from .real import answered_twice, one_labeller_scores, real_scores
from .reliability import calibration_error, reliability
from .screening import screened
from .steadiness import kept_techniques

OTHER_LANGUAGES, BY_PEOPLE = "other languages", "other languages, human-labelled"


def main(recipe: str) -> None:
    raw = out_of_fold(recipe)
    is_multilingual = RECIPES[recipe].is_multilingual
    texts = variants(is_multilingual)
    tunings = fold_tunings(raw, is_multilingual)

    def final(variant: str) -> Predictions:
        return tuned(raw[variant], tunings)

    def kept(first: str, second: str) -> dict[str, float]:
        differ = [a.text != b.text for a, b in zip(texts[first], texts[second])]
        return kept_techniques(*(list(compress(final(v), differ)) for v in (first, second)))

    truth, predicted = [record.spans for record in sources.gold()], final("memes")
    rescored = [tunings[i % FOLDS].rescore(spans) for i, spans in enumerate(raw["memes"])]
    results = {
        **score(zip(truth, predicted), interval=True),
        "f1_before_export": score(zip(truth, final("torch")))["f1"],
        **news_scores(sources.fold_articles(), final("news")),
        "real": real_scores(answered_twice("calibration"), final("real")),
        "listed_names": kept("memes", "swapped"),
        "unlisted_names": kept("unseen names", "their rivals"),
        "calibration_error": calibration_error(truth, predicted),
        "reliability": reliability(truth, [above(spans, 0.1) for spans in rescored]),
        "curve": [_curve_point(truth, rescored, threshold) for threshold in THRESHOLDS],
    }
    if RECIPES[recipe].screen:
        results["without_screen"] = main_figures(unscreened(recipe))
    if is_multilingual:
        for name in (OTHER_LANGUAGES, BY_PEOPLE):
            results[name] = one_labeller_scores(texts[name], final(name))
    save_results(f"{recipe}-cross-validation", results)


def main_figures(raw: dict[str, Candidates]) -> dict[str, float]:
    tunings = fold_tunings(raw)
    memes, news, real = (tuned(raw[name], tunings) for name in ("memes", "news", "real"))
    return {
        "memes": score(zip((meme.spans for meme in sources.gold()), memes))["f1"],
        "news": news_scores(sources.fold_articles(), news)["news_span_f1"],
        "real": real_scores(answered_twice("calibration"), real)["f1"],
    }


def tuned(raw: Candidates, tunings: Sequence[Tuning]) -> Predictions:
    """Each text by the tuning of its fold."""
    return [tunings[i % FOLDS].apply(spans) for i, spans in enumerate(raw)]


def fold_tunings(raw: dict[str, Candidates], is_multilingual: bool = False) -> list[Tuning]:
    return [tuning_outside(raw, fold, is_multilingual) for fold in range(FOLDS)]


def tuning_outside(
    raw: dict[str, Candidates], fold: int | None, is_multilingual: bool = False
) -> Tuning:
    """Fitted on memes and prose together, without those of `fold`.

    On memes alone it would over-mark prose, and on prose alone lose spans in memes.
    """
    texts = variants(is_multilingual)
    fitted_on = ("memes", "news", "real", OTHER_LANGUAGES, BY_PEOPLE)
    gold = {name: others(texts[name], fold) for name in fitted_on if name in texts}
    gold["news"] = list(map(without_groups, gold["news"]))
    found = {name: others(raw[name], fold) for name in gold}
    tuning = fit_tuning([*chain(*gold.values())], [*chain(*found.values())], list(DEFINITIONS))
    muted = almost_never_right(gold["real"], list(map(tuning.apply, found["real"])))
    return replace(tuning, muted=muted)


@cache
def variants(is_multilingual: bool = False) -> dict[str, Sequence[Record]]:
    """The texts that each fold's export predicts its share of."""
    unseen, rivals = zip(*map(with_unseen_names, sources.gold()))
    texts: dict[str, Sequence[Record]] = {
        "memes": sources.gold(),
        "swapped": [swap_sides(record) for record in sources.gold()],
        "unseen names": unseen,
        "their rivals": rivals,
        "news": sources.fold_articles(),
        # The labellers take turns.
        "real": [both[i % 2] for i, both in enumerate(answered_twice("calibration"))],
    }
    if is_multilingual:
        texts[OTHER_LANGUAGES] = other_languages.held_out("calibration")
        texts[BY_PEOPLE] = other_languages.fold_texts()
    return texts


def out_of_fold(recipe: str) -> dict[str, Candidates]:
    """Each text's candidates from the model, and the screen, that did not see it."""
    raw, screen = unscreened(recipe), RECIPES[recipe].screen
    if not screen:
        return raw
    theirs, texts = unscreened(screen.pipeline), variants() | {"torch": sources.gold()}
    tunings = [replace(t, threshold=screen.lowest_score, muted=()) for t in fold_tunings(theirs)]
    return {name: screened(texts[name], raw[name], tuned(theirs[name], tunings)) for name in raw}


@cache
def unscreened(recipe: str) -> dict[str, Candidates]:
    texts = variants(RECIPES[recipe].is_multilingual)
    folds = [
        _fold_candidates(stages.last_stage(recipe, fold), fold, texts) for fold in range(FOLDS)
    ]
    return {
        variant: [
            [Candidate(*row) for row in folds[i % FOLDS][variant][i // FOLDS]]
            for i in range(sum(len(fold[variant]) for fold in folds))
        ]
        for variant in folds[0]
    }


def _fold_candidates(pipeline: Path, fold: int, texts: dict[str, Sequence[Record]]) -> Any:
    path = pipeline / "held-out.json"
    if not path.exists():
        nlp = spacy.load(pipeline)
        found = {"torch": find_candidates(nlp, sources.gold()[fold::FOLDS])}
        export(nlp)
        for variant, records in texts.items():
            found[variant] = find_candidates(nlp, records[fold::FOLDS])
        with whole(path) as unfinished:
            srsly.write_json(unfinished, found)
    return srsly.read_json(path)


def _curve_point(truth: Predictions, rescored: Predictions, threshold: float) -> dict[str, float]:
    scores = score(zip(truth, (above(spans, threshold) for spans in rescored)))
    return {"threshold": threshold, **{key: scores[key] for key in ("precision", "recall", "f1")}}


if __name__ == "__main__":
    typer.run(main)
