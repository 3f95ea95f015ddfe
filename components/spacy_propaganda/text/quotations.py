"""Find what a text quotes, by its quotation marks. Only a quotation that is closed counts."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from ..records import TextSpan

# Marks of one family pair with each other, since writers mix straight and curly ones.
_FAMILIES = ['"“”„‟＂', "'‘’‚`", "«»", "‹›", "「」", "『』"]
_FAMILY = {mark: family for family in _FAMILIES for mark in family}
_DOUBLE, _SINGLE = _FAMILIES[:2]
_MARK = re.compile(f"([{''.join(_FAMILIES)}])\\1*")
_ONLY_OPENS, _ONLY_CLOSES, _RARELY_OPENS = "„‚`「『", "」』", "”’»›"
_BEFORE_AN_OPENER, _AFTER_A_CLOSER = "([{—–-/'’", ")]}.,;:!?—–-/،"
_SPACED_LETTER = re.compile(r"[^\W\u3040-\u9fff]")  # of a script that has spaces
_ELISION = re.compile(r"(?i)(\d\ds?|em|tis|twas|till?|cause|bout|n|s)\b")
_SENTENCE_END = re.compile(r"([.!?…。！？؟।]\s*|\n\s*)\Z")
_PARAGRAPH_END = re.compile(r"\n[^\S\n]*\n|[.!?。！？؟।][\"”’»]?[^\S\n]*\n")
# How many characters may lie between a mark and its partner. This bounds what stray marks can do.
_REACH, _REACH_OVER_PARAGRAPHS, _REACH_OF_A_DOUBTFUL_MARK = 2000, 1000, 300


class _Opened(NamedTuple):
    start: int
    latest: int  # where its latest opening mark stands: each of its paragraphs may have one
    mark: str


def quoted(text: str, spans: Sequence[TextSpan]) -> list[bool]:
    """For each span, whether more than half of it lies in quotations."""
    found = quotations(text) if spans else []
    starts = [start for start, _ in found]
    totals = [0, *accumulate(end - start for start, end in found)]

    def quoted_before(offset: int) -> int:
        count = bisect_right(starts, offset)
        return totals[count] - max(0, found[count - 1][1] - offset) if count else 0

    return [2 * (quoted_before(s.end) - quoted_before(s.start)) > s.end - s.start for s in spans]


def quotations(text: str) -> list[tuple[int, int]]:
    """The offsets of the outermost quotations, with their marks, in order."""
    marks = defaultdict(list)
    for match in _MARK.finditer(text):
        family = _DOUBLE if match[0] in ("``", "''", "‘‘", "’’") else _FAMILY[match[1]]
        if family != _SINGLE or not _is_apostrophe(text, *match.span()):
            marks[family].append(match.span())
    merged: list[tuple[int, int]] = []
    for start, end in sorted(pair for places in marks.values() for pair in _pairs(text, places)):
        if merged and start < merged[-1][1]:
            start, end = merged[-1][0], max(end, merged.pop()[1])
        merged.append((start, end))
    return merged


def _pairs(text: str, places: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Pair up the marks of one family."""
    pairs = []
    stack: list[_Opened] = []
    in_doubt = None  # the quotation that was just closed by what may be no quotation mark
    for start, end in places:
        if stack and not _reaches(text, stack[-1], start):
            stack.clear()
        if _opens(text, start, end, stack[-1].mark if stack else None):
            goes_on = stack and _goes_on(text, stack[-1], start)
            stack.append(_Opened(stack.pop().start if goes_on else start, start, text[start]))
            in_doubt = None
        elif _is_doubtful(text, start, end):
            if stack and (text[start] in _DOUBLE or _is_near(text, stack[-1], start)):
                in_doubt = stack.pop()
                pairs.append((in_doubt.start, end))
        else:
            if stack:
                pairs.append((stack.pop().start, end))
            elif in_doubt and _is_near(text, in_doubt, start):
                pairs.append((in_doubt.start, end))
            in_doubt = None
    return pairs


def _is_apostrophe(text: str, start: int, end: int) -> bool:
    if start and _SPACED_LETTER.match(text, start - 1):
        return bool(_SPACED_LETTER.match(text, end))
    return bool(_ELISION.match(text, end) or (text[start] == "’" and text[end : end + 1].isalpha()))


def _opens(text: str, start: int, end: int, open_mark: str | None) -> bool:
    """The spaces around a mark tell most: “ opens in English and closes in German."""
    mark, before, after = text[start], text[start - 1 : start] or " ", text[end : end + 1] or " "
    if mark in _ONLY_OPENS + _ONLY_CLOSES:
        return mark in _ONLY_OPENS
    free_before = before.isspace() or before in _BEFORE_AN_OPENER
    free_after = after.isspace() or (after in _AFTER_A_CLOSER and not text.startswith("..", end))
    if free_before != free_after:
        return free_before
    if mark in _RARELY_OPENS:
        return False
    return open_mark is None or (open_mark == mark and mark not in "\"'＂")


def _is_doubtful(text: str, start: int, end: int) -> bool:
    """As in 5" nails, the workers' party and nothin' else."""
    if not start or text[start] not in "\"”'’" or text[start + 1 : end + 1] != " ":
        return False
    return text[start - 1].isdigit() or (text[start] in _SINGLE and text[start - 1] in "sSnN")


def _reaches(text: str, opened: _Opened, offset: int) -> bool:
    distance = offset - opened.latest
    if distance <= _REACH_OVER_PARAGRAPHS:
        return True
    return distance <= _REACH and _is_one_paragraph(text[opened.latest : offset])


def _is_near(text: str, opened: _Opened, offset: int) -> bool:
    is_close = offset - opened.latest <= _REACH_OF_A_DOUBTFUL_MARK
    return is_close and _is_one_paragraph(text[opened.latest : offset])


def _goes_on(text: str, opened: _Opened, offset: int) -> bool:
    """A long quotation opens each of its paragraphs with a mark, and closes only the last."""
    if text[offset] != opened.mark or not _SENTENCE_END.search(text, max(0, offset - 8), offset):
        return False
    return _is_one_paragraph(text[opened.latest : offset])


def _is_one_paragraph(text: str) -> bool:
    return not _PARAGRAPH_END.search(text.rstrip())
