"""What each training stage reads. The long stage sees no text of a fold, so all folds share it."""

import random
from collections import Counter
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
RENAMED_SHARE, STUDENTS_RENAMED_SHARE = 0.4, 0.6
REMIXES = 16_000
# Of a student's unlabelled text. These genres hold the most techniques.
WORDS_A_GENRE = {
    "troll tweet": 120_000,
    "state media": 110_000,
    "State of the Union": 70_000,
    "UN speech": 40_000,
    "forum": 70_000,
}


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


def labelled() -> list[Record]:
    """All labelled text but the gold."""
    return memes_and_written() + real() + news()


def long_stage(seed: int) -> list[Record]:
    return some_renamed(labelled(), seed)


def revision(seed: int) -> list[Record]:
    """A quarter of the labelled text, above all memes and news with spans: one epoch learns
    these least well."""
    chance = random.Random(seed)
    posts = [r for r in memes_and_written() if r.spans and not _is_written(r)]
    written = [r for r in memes_and_written() if _is_written(r)]
    charged = posts + [passage for passage in news() if passage.spans]
    return some_renamed(charged + chance.sample(written, 4500) + chance.sample(real(), 1800), seed)


def new_texts() -> list[list[Record]]:
    """For a teacher to label: remixes of our texts, and real text that has no labels."""
    chance = random.Random(0)
    unlabelled = _unlabelled(chance)
    chance.shuffle(unlabelled)
    return [remixes(memes_and_written() + real(), REMIXES, chance), unlabelled]


def reminders(count: int) -> list[Record]:
    """Texts of the long stage for the last one, against forgetting."""
    sample = random.Random(0).sample
    written = [record for record in memes_and_written() if _is_written(record)]
    return sample(written, count // 3) + sample(real(), count - count // 3)


def gold_memes_outside(fold: int | None) -> list[Record]:
    """Those of the other folds. Each comes again with other names."""
    scored = _of_fold(sources.gold(), fold) + sources.semeval("test")
    memes = without_near_copies(others(sources.gold(), fold), scored)
    chance = random.Random(0)
    return memes + [rename(meme, chance) for meme in memes]


def articles_outside(fold: int | None) -> list[Record]:
    articles = sources.fold_articles()
    return _news_passages(others(articles, fold), scored=_of_fold(articles, fold))


def _is_written(record: Record) -> bool:
    return str(record.id).startswith("written")


def _of_fold(items: list, fold: int | None) -> list:
    return [] if fold is None else items[fold::FOLDS]


def others(items: Sequence, fold: int | None) -> list:
    return [item for i, item in enumerate(items) if i % FOLDS != fold]


def some_renamed(records: Iterable[Record], seed: int, widely: bool = False) -> list[Record]:
    chance = random.Random(seed)
    share = STUDENTS_RENAMED_SHARE if widely else RENAMED_SHARE
    return [rename(r, chance, widely) if chance.random() < share else r for r in records]


def _unlabelled(chance: random.Random) -> list[Record]:
    documents = real_text.training_documents()
    words_left = Counter(WORDS_A_GENRE)
    known = {record.text for record in labelled()}  # by text, since many tweets are retweets
    drawn = []
    for document in chance.sample(documents, len(documents)):
        if words_left[document.genre] > 0 and document.text not in known:
            words_left[document.genre] -= len(document.text.split())
            known.add(document.text)
            drawn.append(Record(document.id, document.text))
    return without_near_copies(parts.passages(drawn), _scored_memes())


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
