"""Where sentences end, in any script, by punctuation alone: line breaks are only layout."""

import re
from collections.abc import Iterator

from spacy.pipeline import Sentencizer

from . import any_language
from .words import GLUED, Words

_ENDS = re.escape("".join(Sentencizer.default_punct_chars) + "…")
# A word of its own, as the full stop of "Mr." is not.
_END = re.compile(rf"""[{_ENDS}]["'»)\]{_ENDS}]*""")
_CLOSER = re.compile(rf"""["'»«)\]」』）{_ENDS}]+""")
_UNSPACED_ENDS = "。！？!?"  # no space follows them in Chinese and Japanese


def sentence_starts(words: Words) -> list[int]:
    """Of every sentence but the first."""
    starts = _after_end_marks(words)
    if words.doc.lang_ == any_language.LANG:
        return list(_in_any_language(words, starts))
    return starts


def _after_end_marks(words: Words) -> list[int]:
    starts = []
    end, is_closed = "", False  # the latest end mark, and whether a quotation or bracket closed it
    for i, (word, gap) in enumerate(zip(words.spellings, words.gaps)):
        if end and gap == GLUED and _CLOSER.fullmatch(word):
            is_closed = True
            continue
        if end and _opens_sentence(word, gap, end, is_closed):
            starts.append(i)
        end, is_closed = word if not word[0].isalnum() and _END.fullmatch(word) else "", False
    return starts


def _opens_sentence(word: str, gap: int, end: str, is_closed: bool) -> bool:
    if gap == GLUED:
        return end[0] == "。" or (end[0] in _UNSPACED_ENDS and not word.isascii())
    # '"Why?" she asked' and 'well... maybe' go on, but some write all in lower case.
    return not word[0].islower() or (len(end) == 1 and end != "…" and not is_closed)


def _in_any_language(words: Words, starts: list[int]) -> Iterator[int]:
    """Mends what a tokenizer for one language would have known."""
    spellings, gaps = words.spellings, words.gaps
    latest = 0
    for i in starts:
        # French closes a quotation after a space. In German, » opens one and touches its word.
        while i < len(gaps) and spellings[i] == "»" and not _touches_word(words, i):
            i += 1
        if i == len(gaps):
            return
        # In Chinese, only its shape tells an opening quotation mark from a closing one.
        if gaps[i] == GLUED and words.doc[words.tokens[i - 1]].text == "“":
            i -= 1
        if i > latest and not _goes_on(spellings, latest, i):
            yield (latest := i)


def _touches_word(words: Words, i: int) -> bool:
    return words.gaps[i + 1 : i + 2] == [GLUED] and words.spellings[i + 1][0].isalnum()


def _goes_on(spellings: list[str], start: int, i: int) -> bool:
    following = spellings[i]
    if following in (",", ";", ":", "."):
        return True
    if following[0].islower() and not spellings[start][0].islower():
        return True  # this writer opens sentences with capitals
    if spellings[i - 1] != "." or i < 2:
        return False
    is_item_number = i - start == 2 and spellings[start].isdecimal()
    before = spellings[i - 3] if i > 2 else ""
    return is_item_number or any_language.is_abbreviation(before, spellings[i - 2], following)
