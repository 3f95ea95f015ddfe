"""What each training stage reads. The long stage sees no text of a fold, so all folds share it."""

import random
from collections.abc import Iterable, Sequence
from functools import cache

from spacy_propaganda.formats.annotations.ptc import without_groups
from spacy_propaganda.records import Record

from . import sources
from .near_copies import without_near_copies
from .remixes import remixes
from .swaps import rename

FOLDS = 5
RENAMED_SHARE = 0.3


@cache
def model_labelled() -> list[Record]:
    scored = sources.gold() + sources.semeval("test") + sources.held_out_plain()
    return without_near_copies(sources.model_labelled(), scored)


@cache
def news() -> list[Record]:
    in_folds = {article.id for article in sources.fold_articles()}
    return _sentences(a for a in sources.news(held_out=False) if a.id not in in_folds)


def long_stage(seed: int) -> list[Record]:
    """Model-labelled texts, some of them with other names, and news."""
    return _some_renamed(model_labelled(), random.Random(seed)) + _thinned(news(), 0.35, seed)


def for_a_student(seed: int) -> list[Record]:
    """All our text, some of it with other names, and remixes of it."""
    chance = random.Random(seed)
    texts = _some_renamed(model_labelled() + news(), chance)
    return texts + remixes(model_labelled(), 24_000, chance) + remixes(news(), 4000, chance)


def reminders(*, for_a_student: bool) -> list[Record]:
    """Texts of the long stage for the last one, against forgetting."""
    sample = random.Random(0).sample
    written = [record for record in model_labelled() if str(record.id).startswith("written")]
    plain = [record for record in model_labelled() if str(record.id).startswith("plain")]
    if for_a_student:
        return sample(model_labelled(), 1500) + sample(written, 2000) + sample(news(), 500)
    return sample(written, 300) + sample(plain, 250)


def labelled_news() -> list[Record]:
    """For a student's last stage: its long ones saw only the teacher's view of news."""
    return _thinned(news(), 0.25, seed=1)


def gold_outside(fold: int | None) -> list[Record]:
    """The memes and articles of the other folds. Each meme comes again with other names."""
    scored = [] if fold is None else sources.gold()[fold::FOLDS]
    memes = without_near_copies(others(sources.gold(), fold), scored + sources.semeval("test"))
    chance = random.Random(0)
    sentences = _sentences(others(sources.fold_articles(), fold))
    return memes + [rename(meme, chance) for meme in memes] + _thinned(sentences, 0.5, seed=0)


def others(items: Sequence, fold: int | None) -> list:
    return [item for i, item in enumerate(items) if i % FOLDS != fold]


def _some_renamed(records: Iterable[Record], chance: random.Random) -> list[Record]:
    return [rename(r, chance) if chance.random() < RENAMED_SHARE else r for r in records]


def _sentences(articles: Iterable[Record]) -> list[Record]:
    return [without_groups(line) for line in sources.sentences(articles)]


def _thinned(sentences: Sequence[Record], empty_share: float, seed: int) -> list[Record]:
    """Keep a share of the sentences without a span, which are most of PTC."""
    chance = random.Random(seed).random
    return [line for line in sentences if line.spans or chance() < empty_share]
