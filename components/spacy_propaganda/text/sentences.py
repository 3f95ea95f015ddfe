"""Where sentences end, in any script, by punctuation alone: line breaks are only layout."""

import re

from spacy.pipeline import Sentencizer

from .words import GLUED, Words

_ENDS = re.escape("".join(Sentencizer.default_punct_chars) + "…")
# A word of its own, as the full stop of "Mr." is not.
_END = re.compile(rf"""[{_ENDS}]["'»)\]{_ENDS}]*""")
_CLOSER = re.compile(rf"""["'»«)\]」』）{_ENDS}]+""")
_UNSPACED_ENDS = "。！？!?"  # no space follows them in Chinese and Japanese


def sentence_starts(words: Words) -> list[int]:
    """Of every sentence but the first."""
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
        return end[0] in _UNSPACED_ENDS and not word.isascii()
    # '"Why?" she asked' and 'well... maybe' go on, but some write all in lower case.
    return not word[0].islower() or (len(end) == 1 and end != "…" and not is_closed)
