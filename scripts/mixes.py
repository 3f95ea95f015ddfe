"""What each training stage reads. The long stage sees no SemEval text, so all folds share it."""

import random
from collections.abc import Sequence
from functools import cache

from spacy_propaganda.formats.ptc import without_groups
from spacy_propaganda.formats.records import Record

from . import sources
from .near_copies import without_near_copies
from .swaps import swap_sides

EMPTY_NEWS_SHARE = 0.35  # of PTC's sentences without a span, which are most of it


@cache
def model_labelled() -> list[Record]:
    scored = sources.gold() + sources.semeval("test") + sources.held_out_plain()
    return without_near_copies(sources.model_labelled(), scored)


@cache
def news() -> list[Record]:
    return [without_groups(line) for line in sources.news_sentences()]


def long_stage() -> list[Record]:
    """Model-labelled texts and news; then, with sides swapped, those that have most to teach."""
    again = [
        swap_sides(record)
        for record in model_labelled()
        if record.labels or swap_sides(record).text != record.text
    ]
    return model_labelled() + _thinned_news() + again


def last_stage(gold: Sequence[Record], scored: Sequence[Record]) -> list[Record]:
    """Gold texts, as they are and swapped, with some of the long stage against forgetting."""
    gold = without_near_copies(gold, [*scored, *sources.semeval("test")])
    sample = random.Random(0).sample
    written = [record for record in model_labelled() if str(record.id).startswith("written")]
    plain = [record for record in model_labelled() if str(record.id).startswith("plain")]
    replay = sample(written, 200) + sample(plain, 250) + sample(_thinned_news(), 200)
    return [*gold, *map(swap_sides, gold), *replay]


def _thinned_news() -> list[Record]:
    chance = random.Random(0).random
    return [line for line in news() if line.labels or chance() < EMPTY_NEWS_SHARE]
