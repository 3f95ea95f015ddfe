"""What a model reads as one piece: a short text whole, a long one paragraph by paragraph."""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from spacy.attrs import IS_SPACE
from spacy.tokens import Doc

# Up to this length, line breaks are layout: a meme's span often runs across them.
SHORT_TEXT_WORDS = 120
_SENTENCE_END = re.compile(r"""[.!?…:"'”’»)\]؟。]$""")


class Passage(NamedTuple):
    doc: Doc
    words: np.ndarray  # indices of its tokens, without white space


class Reading(NamedTuple):
    """A passage to encode, behind a query if there is one."""

    passage: Passage
    query: str | None = None


def split_passages(doc: Doc) -> list[Passage]:
    is_space = doc.to_array(IS_SPACE).astype(bool)
    words = np.flatnonzero(~is_space)
    if len(words) <= SHORT_TEXT_WORDS:
        return [Passage(doc, words)] if len(words) else []
    gaps = np.flatnonzero(np.diff(words) > 1).tolist()
    cuts = [gap + 1 for gap in gaps if _ends_paragraph(doc, words[gap], words[gap + 1])]
    return [Passage(doc, words[start:end]) for start, end in pairwise([0, *cuts, len(words)])]


def line_breaks(space: str) -> int:
    return len(f"{space}.".splitlines()) - 1


def _ends_paragraph(doc: Doc, word: int, next_word: int) -> bool:
    breaks = line_breaks(doc[word + 1 : next_word].text)
    # A lone line break in mid-sentence is a line wrap.
    return breaks > 1 or (breaks == 1 and bool(_SENTENCE_END.search(doc[word].text[-1])))
