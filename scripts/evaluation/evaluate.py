"""Score a finished pipeline on text that no training stage and no calibration has seen."""

import random
from collections.abc import Sequence
from typing import Annotated, Any

import typer
from spacy.language import Language

import spacy_propaganda
from spacy_propaganda.records import Record
from spacy_propaganda.scoring import score
from spacy_propaganda.training.tuning import predict

from ..data import babe, cutting, real_text, sources
from ..data.near_copies import without_near_copies
from ..data.swaps import swap_sides, with_unseen_names
from ..recipes.runs import save_results
from .news import news_scores
from .real import answered_twice, by_genre, real_scores
from .steadiness import disguise_agreement, kept_techniques, layout_agreement

# Samples, so that a large pipeline is scored in minutes.
LAYOUT_ARTICLES, DISGUISED_PASSAGES, SWAPPED_PASSAGES, BABE_SENTENCES = 20, 150, 400, 600


def main(
    name: str,
    model: str,
    test: Annotated[bool, typer.Option(help="Score the test set instead: for a release.")] = False,
) -> None:
    nlp = spacy_propaganda.load(model)
    if test:
        save_results(f"{name}-test", _on_the_test_set(nlp))
    else:
        save_results(f"{name}-evaluation", _on_news(nlp) | _on_real_text(nlp))


def _on_the_test_set(nlp: Language) -> dict[str, Any]:
    test = sources.semeval("test")
    pairs = {record.id: (record.spans, ours) for record, ours in zip(test, predict(nlp, test))}
    unseen = without_near_copies(test, sources.gold() + sources.model_labelled())
    return {
        **score(pairs.values(), interval=True),
        "texts_without_near_copy": len(unseen),
        "f1_without_near_copies": score(pairs[record.id] for record in unseen)["f1"],
    }


def _on_news(nlp: Language) -> dict[str, Any]:
    articles = sources.news(held_out=True)
    found = predict(nlp, articles)
    return {
        **news_scores(articles, found),
        "layout": layout_agreement(nlp, articles[:LAYOUT_ARTICLES], found[:LAYOUT_ARTICLES]),
        "babe_flagged": {
            verdict: sum(map(bool, predict(nlp, _sample(all_, BABE_SENTENCES)))) / BABE_SENTENCES
            for verdict, all_ in babe.sentences().items()
        },
    }


def _on_real_text(nlp: Language) -> dict[str, Any]:
    answers = answered_twice("scored")
    found = predict(nlp, [passage for passage, _ in answers])
    flagged = [(passage, spans) for (passage, _), spans in zip(answers, found) if spans]
    flagged = _sample(flagged, DISGUISED_PASSAGES)
    unlabelled = [
        p for d in real_text.held_out_documents(half="scored") for p in cutting.passages(d)
    ]
    unlabelled = list({passage.text: passage for passage in unlabelled}.values())
    return {
        "real": real_scores(answers, found),
        "genres": by_genre(answers, found),
        "disguises": disguise_agreement(nlp, [p for p, _ in flagged], [s for _, s in flagged]),
        "listed_names": _swapped(nlp, [(passage, swap_sides(passage)) for passage in unlabelled]),
        "unlisted_names": _swapped(nlp, list(map(with_unseen_names, unlabelled))),
    }


def _swapped(nlp: Language, versions: list[tuple[Record, Record]]) -> dict[str, float]:
    one, other = zip(*_sample([(a, b) for a, b in versions if a.text != b.text], SWAPPED_PASSAGES))
    return kept_techniques(predict(nlp, one), predict(nlp, other))


def _sample(items: Sequence, most: int) -> list:
    return random.Random(0).sample(items, min(most, len(items)))


if __name__ == "__main__":
    typer.run(main)
