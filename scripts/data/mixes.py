"""What each training stage reads. The long stage sees no text of a fold, so all folds share it."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from spacy_propaganda.formats.annotations.ptc import without_groups
from spacy_propaganda.records import Record

from . import parts, real_labels, real_text, sources
from .near_copies import without_near_copies
from .remixes import remixes
from .repeats import Repeats
from .swaps import rename

FOLDS = 5
RENAMED_SHARE = 0.4
# Of unlabelled real text in one stage of a student. Most genres have less, and give all of it.
WORDS_A_GENRE = 250_000


@cache
def memes_and_written() -> list[Record]:
    return _unlike_scored_texts(sources.model_labelled())


@cache
def real() -> list[Record]:
    whole = real_labels.join_whole_documents(real_labels.training_passages())
    return without_near_copies(parts.passages(whole), _scored_memes())


@cache
def news() -> list[Record]:
    in_folds = {article.id for article in sources.fold_articles()}
    articles = [article for article in sources.news(held_out=False) if article.id not in in_folds]
    return _news_passages(articles, scored=sources.fold_articles())


def long_stage(seed: int) -> list[Record]:
    """All labelled text but the gold, some of it with other names."""
    return some_renamed(memes_and_written() + real() + news(), seed)


def for_a_student(seed: int) -> list[Record]:
    """Texts for a teacher to label: ours, remixes of them, and a new draw of real text."""
    chance = random.Random(seed)
    labelled = memes_and_written() + real()
    return labelled + news() + remixes(labelled, 24_000, chance) + _unlabelled(chance)


def reminders(count: int) -> list[Record]:
    """Texts of the long stage for the last one, against forgetting."""
    sample = random.Random(0).sample
    written = [record for record in memes_and_written() if str(record.id).startswith("written")]
    return sample(written, count // 3) + sample(real(), count - count // 3)


def gold_outside(fold: int | None) -> list[Record]:
    """The memes and articles of the other folds. Each meme comes again with other names."""
    in_fold = slice(0) if fold is None else slice(fold, None, FOLDS)
    scored = sources.gold()[in_fold] + sources.semeval("test")
    memes = without_near_copies(others(sources.gold(), fold), scored)
    articles = sources.fold_articles()
    chance = random.Random(0)
    renamed = [rename(meme, chance) for meme in memes]
    return memes + renamed + _news_passages(others(articles, fold), scored=articles[in_fold])


def others(items: Sequence, fold: int | None) -> list:
    return [item for i, item in enumerate(items) if i % FOLDS != fold]


def some_renamed(records: Iterable[Record], seed: int) -> list[Record]:
    chance = random.Random(seed)
    return [rename(r, chance) if chance.random() < RENAMED_SHARE else r for r in records]


def _unlabelled(chance: random.Random) -> list[Record]:
    documents = real_text.training_documents()
    words: dict[str, int] = defaultdict(int)
    drawn: dict[str, Record] = {}  # by text, since many tweets are retweets
    for document in chance.sample(documents, len(documents)):
        if words[document.genre] < WORDS_A_GENRE and document.text not in drawn:
            words[document.genre] += len(document.text.split())
            drawn[document.text] = Record(document.id, document.text)
    return without_near_copies(parts.passages(drawn.values()), _scored_memes())


def _news_passages(articles: Iterable[Record], scored: list[Record]) -> list[Record]:
    """Without those that hold a sentence of a scored or held-out article: outlets reprint."""
    sentences = (line.text for line in parts.lines(scored + sources.news(held_out=True)))
    repeats = Repeats(text for text in sentences if len(text.split()) >= sources.SHORTEST_REPRINT)
    return [without_groups(p) for p in parts.passages(articles) if p.text not in repeats]


def _unlike_scored_texts(records: Iterable[Record]) -> list[Record]:
    unlike_memes = without_near_copies(records, _scored_memes())
    return [r for r in unlike_memes if r.text not in real_text.held_out_repeats("en")]


def _scored_memes() -> list[Record]:
    return sources.gold() + sources.semeval("test")
