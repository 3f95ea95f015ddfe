"""Turn passages into windows of wordpieces."""

import re
from functools import lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from .passages import Passage, Reading
from .recasing import recase
from .stand_ins import StandIns, Table
from .word_count import UNSPACED_CHARACTER
from .words import LINK_START

_LINK = re.compile(f"{LINK_START}.*")
_USER_NAME = re.compile(r"(?<!\w)@\w+")


class Window(NamedTuple):
    ids: np.ndarray
    type_ids: np.ndarray
    picks: np.ndarray  # the positions whose vectors are wanted


class Wordpieces:
    def __init__(
        self,
        tokenizer_json: str,
        *,
        window: int,
        recase: bool,
        short_links: bool,
        stand_ins: Table | None,
    ) -> None:
        self.tokenizer_json, self.window, self.short_links = tokenizer_json, window, short_links
        self.stand_ins = StandIns(stand_ins) if stand_ins else None
        self.tokenizer = Tokenizer.from_str(tokenizer_json)
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.tokenizer.encode_special_tokens = True  # a user's "[SEP]" is text
        self.space_piece = self.tokenizer.token_to_id("▁")  # SentencePiece's
        self.recase = recase and self.ids("A") != self.ids("a")
        # Where a tokenizer drops line breaks, punctuation stands in for them.
        drops_breaks = self.ids("a\nb") == self.ids("a b")
        self.gaps = ("", " ", " / ", " | ") if drops_breaks else ("", " ", "\n", "\n\n")

    def ids(self, text: str) -> list[int]:
        return self.tokenizer.encode(text, add_special_tokens=False).ids

    def windows(self, reading: Reading) -> list[Window]:
        """Overlapping windows whose picks are, in order: the opening piece ([CLS]), then
        each word's first piece, from the window that gives it the most context."""
        ids, word_pieces = self._pieces(reading.passage)
        before, after, before_types, text_type = _frame(self, reading.query)
        room = self.window - len(before) - len(after)
        if len(ids) <= room:
            starts, groups = [0], [word_pieces]
        else:
            starts = [*range(0, len(ids) - room, max(room * 3 // 4, 1)), len(ids) - room]
            handovers = (np.add(starts[:-1], starts[1:]) + room + 1) // 2
            groups = np.split(word_pieces, np.searchsorted(word_pieces, handovers))
        windows = []
        for start, group in zip(starts, groups):
            framed = np.array(before + ids[start : start + room] + after)
            type_ids = np.full(len(framed), text_type)
            type_ids[: len(before)] = before_types
            picks = group + (len(before) - start)
            windows.append(Window(framed, type_ids, picks if start else np.append(0, picks)))
        return windows

    def _pieces(self, passage: Passage) -> tuple[list[int], np.ndarray]:
        """The passage's piece ids, and the position of each word's first piece."""
        words, gaps = list(passage.spellings), [self.gaps[gap] for gap in passage.gaps]
        hidden = self.stand_ins(words, passage.gaps) if self.stand_ins else {}
        if self.short_links:
            words = [_shortened(word) if "/" in word or "@" in word else word for word in words]
        if self.recase:
            words = recase(words, passage.gaps, self.ids)
        for i, stand_in in hidden.items():
            words[i] = stand_in
            if not stand_in:  # it shares the piece of the next word
                gaps[i + 1] = ""
        parts = list(chain.from_iterable(zip(gaps, words)))
        word_starts = list(accumulate(map(len, parts)))[::2]
        text = "".join(parts)
        encoding = self.tokenizer.encode(text, add_special_tokens=False)
        # Control characters have no pieces: they borrow a neighbour's, or a full stop.
        ids = encoding.ids or self.ids(".")
        # A bare space piece has the next character's offsets. In Chinese, that character would
        # lose its real piece to the second one, and spans would start there.
        piece_ends = [
            start if piece == self.space_piece and UNSPACED_CHARACTER.match(text, start) else end
            for piece, (start, end) in zip(ids, encoding.offsets)
        ]
        return ids, np.minimum(np.searchsorted(piece_ends, word_starts, "right"), len(ids) - 1)


def _shortened(word: str) -> str:
    """A link would cost about 15 pieces, and neither it nor a user's name says anything."""
    return _USER_NAME.sub("@user", _LINK.sub("http", word))


@lru_cache(maxsize=256)
def _frame(pieces: Wordpieces, query: str | None) -> tuple[list[int], list[int], list[int], int]:
    """The ids before and after a text, the type ids of those before, and the text's type id."""
    tokenizer = pieces.tokenizer
    text = tokenizer.encode("a", add_special_tokens=False)
    if query is None:
        framed = tokenizer.post_process(text)
    else:
        question = tokenizer.encode(query, add_special_tokens=False)
        question = tokenizer.encode(
            query[: question.offsets[: pieces.window // 3][-1][1]] if question.ids else "",
            add_special_tokens=False,
        )
        framed = tokenizer.post_process(question, text)
    end = len(framed) - framed.special_tokens_mask[::-1].index(0)
    start = end - len(text)
    return framed.ids[:start], framed.ids[end:], framed.type_ids[:start], framed.type_ids[start]
