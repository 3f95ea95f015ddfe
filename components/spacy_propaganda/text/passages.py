"""What a model reads as one piece: a short text whole, a long one in runs of whole sentences."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from .sentences import sentence_starts
from .words import BLANK_LINE, GLUED, LINE, SPACE, Words, read_words

PASSAGE_WORDS = 120  # punctuation counts as words
LONGEST_SENTENCE = 1000  # words; one without an end is cut here, so that memory stays bounded
# A text whose lines are this long on average is prose. In a meme, line breaks carry meaning.
PROSE_LINE = 55  # characters


class Passage(NamedTuple):
    doc: Doc
    words: np.ndarray  # indices of its tokens
    spellings: list[str]
    gaps: list[int]

    def part(self, words: slice) -> "Passage":
        gaps = [GLUED, *self.gaps[words][1:]]
        return Passage(self.doc, self.words[words], self.spellings[words], gaps)


class Reading(NamedTuple):
    """A passage to encode, behind a query if there is one."""

    passage: Passage
    query: str | None = None


def split_passages(doc: Doc, run_words: int = PASSAGE_WORDS) -> list[Passage]:
    words = read_words(doc)
    count = len(words.tokens)
    if not count:
        return []
    gaps, cuts = words.gaps, [0, count]
    if count > PASSAGE_WORDS or _has_long_lines(words):
        starts = sentence_starts(words)
        gaps = _without_layout(words.gaps, set(starts))
        if count > PASSAGE_WORDS:
            cuts = _even_runs(_with_long_sentences_cut([0, *starts, count], words.gaps), run_words)
    whole = Passage(doc, np.array(words.tokens), words.spellings, gaps)
    return [whole.part(slice(start, end)) for start, end in pairwise(cuts)]


def _has_long_lines(words: Words) -> bool:
    breaks = sum(gap >= LINE for gap in words.gaps[1:])
    return breaks > 0 and len(" ".join(words.spellings)) > PROSE_LINE * (breaks + 1)


def _without_layout(gaps: list[int], starts: set[int]) -> list[int]:
    """Line breaks become spaces, but for a blank line that alone ends a heading or an item."""
    return [
        gap if gap < LINE or (gap == BLANK_LINE and i not in starts) else SPACE
        for i, gap in enumerate(gaps)
    ]


def _with_long_sentences_cut(borders: list[int], gaps: list[int]) -> list[int]:
    """A list or a transcript has no full stops, so there its lines count as sentences."""
    cuts = set(borders)
    for start, end in pairwise(borders):
        if end - start > 2 * PASSAGE_WORDS:
            cuts.update(i for i in range(start, end) if gaps[i] >= LINE)
    for start, end in pairwise(sorted(cuts)):
        cuts.update(range(start, end, LONGEST_SENTENCE))
    return sorted(cuts)


def _even_runs(borders: list[int], run_words: int) -> list[int]:
    """As many sentences as fit. The last two runs share theirs, so that none is a stub."""
    cuts = [0]
    for border, following in pairwise(borders[1:]):
        if following - cuts[-1] > run_words:
            cuts.append(border)
    end = borders[-1]
    if len(cuts) > 1:
        middle = (cuts[-2] + end) / 2
        between = (border for border in borders if cuts[-2] < border < end)
        cuts[-1] = min(between, key=lambda border: abs(border - middle))
    return [*cuts, end]
