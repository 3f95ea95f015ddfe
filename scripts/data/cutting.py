"""Cut a document into the passages that a labeller sees: paragraphs, or runs of sentences."""

import re
from collections.abc import Iterator
from itertools import pairwise

from spacy_propaganda.records import Record

from . import pointers
from .documents import Document

ENGLISH_WORDS, OTHER_WORDS = 80, 45  # other languages cost a labeller more tokens a word
_POSTS = {"troll tweet", "everyday tweet", "forum", "Telegram post"}
_LINE_END = re.compile(r"\s*\n\s*")
_SENTENCE_END = re.compile(
    r"""(?:(?<=\w[^\WA-ZА-Я]{2})(?<!Mrs)(?<!Gen)(?<!Sen)(?<!Rep)\.|[)”"»]\.|[!?؟।])["'”’»)]*"""
    r"""\s+(?![a-zа-я»"])|[。！？]”?"""
)


def passages(document: Document) -> list[Record]:
    """In order, and together the whole document. A short post stays whole."""
    text = document.text
    limit = ENGLISH_WORDS if document.language == "en" else OTHER_WORDS
    whole = document.genre in _POSTS and length(text) <= limit
    borders = [0, *([] if whole else _paragraph_ends(document)), len(text)]
    return [
        pointers.passage(document, start + match.start(), start + match.end())
        for paragraph in pairwise(borders)
        for start, end in _runs(text, *paragraph, limit)
        if (match := re.search(r"(?s)\S(.*\S)?", text[start:end]))
    ]


def length(text: str) -> int:
    """In words; two Chinese characters count as one."""
    return len(text.split()) + len(re.findall(r"[\u3400-\u9fff]", text)) // 2


def _paragraph_ends(document: Document) -> Iterator[int]:
    wraps = document.source in ("un-debates", "unlp-2025")  # these break lines in mid-sentence
    for match in _LINE_END.finditer(document.text):
        if not wraps or document.text[match.start() - 1] in '.!?”"»':
            yield match.end()


def _runs(text: str, start: int, end: int, limit: int) -> Iterator[tuple[int, int]]:
    borders = [start, *(match.end() for match in _SENTENCE_END.finditer(text, start, end)), end]
    for border, next_border in pairwise(borders):
        if border > start and length(text[start:next_border]) > limit:
            yield start, border
            start = border
    yield start, end
