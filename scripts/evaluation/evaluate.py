"""Score a finished pipeline on the test set, on held-out news and on plain sentences."""

from collections.abc import Sequence
from typing import Any

import typer

import spacy_propaganda
from spacy_propaganda.formats.annotations.ptc import GROUPS, UNLABELLED
from spacy_propaganda.records import Record, TextSpan
from spacy_propaganda.scoring import merge_overlaps, score
from spacy_propaganda.training.tuning import Predictions, predict

from ..data import sources
from ..recipes.runs import save_results

_GROUP_OF = {technique: group for group, members in GROUPS.items() for technique in members}


def main(name: str, model: str) -> None:
    nlp = spacy_propaganda.load(model)
    test, plain = sources.semeval("test"), sources.held_out_plain()
    articles = sources.news(held_out=True)
    results = {
        **score(zip((record.spans for record in test), predict(nlp, test)), interval=True),
        **news_scores(articles, predict(nlp, articles)),
        "plain_flagged": sum(map(bool, predict(nlp, plain))) / len(plain),
    }
    save_results(f"{name}-evaluation", results)


def news_scores(articles: Sequence[Record], predicted: Predictions) -> dict[str, Any]:
    """On whole articles. As in PTC's own scorers, overlaps of one label are merged first."""
    pairs = [(a.spans, as_ptc(ours)) for a, ours in zip(articles, predicted)]
    techniques = score((merge_overlaps(gold), ours) for gold, ours in pairs)
    spans = score((_unnamed(gold), _unnamed(ours)) for gold, ours in pairs)
    return {
        "news_articles": len(articles),
        **{f"news_{key}": techniques[key] for key in ("precision", "recall", "f1")},
        **{f"news_span_{key}": spans[key] for key in ("precision", "recall", "f1")},
    }


def as_ptc(spans: Sequence[TextSpan]) -> list[TextSpan]:
    return [
        span._replace(technique=_GROUP_OF.get(span.technique, span.technique))
        for span in spans
        if span.technique not in UNLABELLED
    ]


def _unnamed(spans: Sequence[TextSpan]) -> list[TextSpan]:
    return merge_overlaps(span._replace(technique="") for span in spans)


if __name__ == "__main__":
    typer.run(main)
