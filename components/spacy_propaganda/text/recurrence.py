"""How often each word recurs in its whole text, which no single passage shows."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from spacy.util import get_lang_class

from .any_language import LANG, stop_words_for
from .passages import Passage

FEATURES = 4  # for the word, then for its pair with a neighbour: how often in all, how often before
_MOST = 8  # more repeats say nothing new


def recurrences(texts: Sequence[Sequence[Passage]]) -> np.ndarray:
    """[words, FEATURES] counts of other occurrences, given each text's passages.

    Stop words and punctuation count only in a pair with another word.
    """
    ids: list[int] = []
    plain: list[bool] = []
    for passages in filter(None, texts):
        words = [word.lower() for passage in passages for word in passage.spellings]
        places = {word: len(ids) + i for i, word in enumerate(words)}  # unique to this text
        ids += [places[word] for word in words]
        lang = passages[0].doc.lang_
        stop_words = stop_words_for(words) if lang == LANG else _stop_words(lang)
        plain += [word in stop_words or not word[0].isalpha() for word in words]
    singles, is_plain = np.array(ids, dtype=int), np.array(plain, dtype=bool)
    pairs = _counts(singles[:-1] * len(ids) + singles[1:])
    pairs[is_plain[:-1] & is_plain[1:]] = 0
    counts = np.zeros((len(ids), FEATURES), int)
    counts[:, :2] = _counts(singles) * ~is_plain[:, None]
    counts[:-1, 2:] = pairs
    counts[1:, 2:] = np.maximum(counts[1:, 2:], pairs)
    return counts.clip(max=_MOST).astype(np.uint8)


@cache
def _stop_words(lang: str) -> set[str]:
    return get_lang_class(lang or "xx").Defaults.stop_words


def _counts(ids: np.ndarray) -> np.ndarray:
    """For each id, how many others equal it, and how many of those come before it."""
    order = np.argsort(ids, kind="stable")
    ordered = ids[order]
    first, after = np.searchsorted(ordered, ordered), np.searchsorted(ordered, ordered, "right")
    counts = np.empty((len(ids), 2), int)
    counts[order] = np.column_stack([after - first - 1, np.arange(len(ids)) - first])
    return counts
