"""Docs as one flat row of words, which is how heads see them."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from spacy.attrs import IDX, LENGTH
from spacy.tokens import Doc

from .passages import PASSAGE_WORDS, Passage, split_passages
from .recurrence import recurrences
from .words import GLUED

INSIDE, START, END = range(3)


class Spans(NamedTuple):
    """Parallel arrays. Positions count a batch's words; ends are exclusive."""

    starts: np.ndarray
    ends: np.ndarray
    labels: np.ndarray
    scores: np.ndarray

    @classmethod
    def from_rows(cls, rows: Sequence[tuple]) -> "Spans":
        starts, ends, labels, scores = np.array(rows, dtype=float).reshape(-1, 4).T
        return cls(starts.astype(int), ends.astype(int), labels.astype(int), scores)

    @classmethod
    def joined(cls, parts: Sequence["Spans"]) -> "Spans":
        return cls(*map(np.concatenate, zip(*parts)))

    def moved(self, words: int) -> "Spans":
        return self._replace(starts=self.starts + words, ends=self.ends + words)

    def select(self, index: np.ndarray) -> "Spans":
        return Spans(*(column[index] for column in self))


class Targets(NamedTuple):
    spans: Spans
    tags: np.ndarray  # [words, labels, 3]: is a word INSIDE a span, its START, its END?
    known: np.ndarray  # [words, labels]: false where the corpus does not label a technique


class Batch:
    targets: Targets  # in training
    candidates: Spans  # for a head that classifies given spans

    def __init__(
        self, docs: Sequence[Doc], queries: Sequence[str] = (), run_words: int = PASSAGE_WORDS
    ) -> None:
        self.docs = list(docs)
        self.queries = queries  # one a label
        self._by_doc = [split_passages(doc, run_words) for doc in self.docs]
        self._hold([passage for passages in self._by_doc for passage in passages])
        self.doc_bounds = self.bounds[np.cumsum([0, *map(len, self._by_doc)])]

    def _hold(self, passages: list[Passage]) -> None:
        self.passages = passages
        # Passage p holds the words bounds[p] to bounds[p + 1]; likewise for docs.
        self.bounds = np.cumsum([0, *(len(passage.words) for passage in passages)])
        # Each word's token index in its own Doc.
        self.tokens = np.concatenate([np.zeros(0, int), *(p.words for p in passages)])

    @cached_property
    def recurrences(self) -> np.ndarray:
        return recurrences(self._by_doc)

    def parts(self, words: int) -> Iterator[tuple[slice, "Batch"]]:
        """Runs of passages of about so many words, with their places. A part knows no Docs."""
        if len(self) <= words:
            yield slice(0, len(self)), self
            return
        cuts = np.searchsorted(self.bounds, range(0, len(self), words)).tolist()
        for first, end in pairwise(sorted({*cuts, len(self.passages)})):
            _, part = self.only(range(first, end))
            yield slice(self.bounds[first], self.bounds[end]), part

    def only(self, passages: Sequence[int]) -> tuple[np.ndarray, "Batch"]:
        """Some passages as a batch of their own, with the places that its words have here."""
        words = np.concatenate([np.arange(*self.bounds[p : p + 2]) for p in passages])
        part = Batch([], self.queries)
        part._hold([self.passages[p] for p in passages])
        part.recurrences = self.recurrences[words]
        return words, part

    def __len__(self) -> int:
        return len(self.tokens)

    def doc_words(self, index: int) -> slice:
        return slice(self.doc_bounds[index], self.doc_bounds[index + 1])

    def passage_of(self, words: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.bounds, words, side="right") - 1

    def characters(self, spans: Spans) -> np.ndarray:
        """The spans' lengths in normal form, with any white space between two words as one."""
        lengths = np.array([len(word) for p in self.passages for word in p.spellings], dtype=int)
        spaced = np.array([gap != GLUED for p in self.passages for gap in p.gaps], dtype=int)
        totals = np.cumsum(lengths + spaced)
        return totals[spans.ends - 1] - totals[spans.starts] + lengths[spans.starts]

    def passage_words(self, spans: Spans) -> np.ndarray:
        return np.diff(self.bounds)[self.passage_of(spans.starts)]

    def _offsets(self, index: int) -> np.ndarray:
        """The first character and the length of each of a Doc's words."""
        tokens = self.docs[index].to_array([IDX, LENGTH])
        return tokens.astype(int)[self.tokens[self.doc_words(index)]]

    def locate(self, index: int, spans: Sequence[tuple[int, int, int]]) -> list[tuple]:
        """Turn one Doc's (start_char, end_char, label) into rows for `Spans`.

        A span grows to whole words, and is cut where it crosses into another passage.
        """
        words = self.doc_words(index)
        offsets = self._offsets(index)
        starts, ends = offsets[:, 0], offsets.sum(axis=1)
        rows = []
        for start_char, end_char, label in spans:
            start = words.start + np.searchsorted(ends, start_char, side="right")
            end = words.start + np.searchsorted(starts, end_char)
            while start < end:
                cut = min(end, self.bounds[self.passage_of(start) + 1])
                rows.append((start, cut, label, 1.0))
                start = cut
        return rows


def tag_words(spans: Spans, words: int, labels: int) -> np.ndarray:
    tags = np.zeros((words, labels, 3), dtype="float32")
    for start, end, label, _ in zip(*spans):
        tags[start:end, label, INSIDE] = 1
    tags[spans.starts, spans.labels, START] = 1
    tags[spans.ends - 1, spans.labels, END] = 1
    return tags
