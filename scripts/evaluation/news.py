"""Scores on whole PTC articles."""

from collections.abc import Sequence
from typing import Any

from spacy_propaganda.formats.annotations.ptc import GROUPS, UNLABELLED
from spacy_propaganda.records import Record, TextSpan
from spacy_propaganda.scoring import merge_overlaps, score
from spacy_propaganda.training.tuning import Predictions

from ..data import parts, sources
from ..data.repeats import Repeats

_GROUP_OF = {technique: group for group, members in GROUPS.items() for technique in members}


def news_scores(articles: Sequence[Record], predicted: Predictions) -> dict[str, Any]:
    """As in PTC's own scorers, overlaps of one label are merged first.

    Sentences that also stand in an article that may be trained on do not count.
    """
    scored = {article.id for article in articles}
    others = parts.lines(a for a in sources.news(held_out=False) if a.id not in scored)
    reprints = Repeats(line.text for line in others if _is_long(line))
    pairs = []
    for article, ours in zip(articles, predicted):
        left_out = [line for line in parts.lines([article]) if _is_reprint(line, reprints)]
        pairs.append((_outside(article.spans, left_out), _outside(_as_ptc(ours), left_out)))
    techniques = score((merge_overlaps(gold), ours) for gold, ours in pairs)
    spans = score((_unnamed(gold), _unnamed(ours)) for gold, ours in pairs)
    return {
        "news_articles": len(articles),
        "news_spans_left_out": sum(len(a.spans) - len(p[0]) for a, p in zip(articles, pairs)),
        **{f"news_{key}": techniques[key] for key in ("precision", "recall", "f1")},
        **{f"news_span_{key}": spans[key] for key in ("precision", "recall", "f1")},
    }


def _is_long(line: Record) -> bool:
    return len(line.text.split()) >= sources.SHORTEST_REPRINT


def _is_reprint(line: Record, reprints: Repeats) -> bool:
    return _is_long(line) and line.text in reprints


def _outside(spans: Sequence[TextSpan], lines: Sequence[Record]) -> list[TextSpan]:
    places = [(line.extra[parts.OFFSET], len(line.text)) for line in lines]
    return [s for s in spans if not any(0 <= s.start - at < size for at, size in places)]


def _as_ptc(spans: Sequence[TextSpan]) -> list[TextSpan]:
    return [
        span._replace(technique=_GROUP_OF.get(span.technique, span.technique))
        for span in spans
        if span.technique not in UNLABELLED
    ]


def _unnamed(spans: Sequence[TextSpan]) -> list[TextSpan]:
    return merge_overlaps(span._replace(technique="") for span in spans)
