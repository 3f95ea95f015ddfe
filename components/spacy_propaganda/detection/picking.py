"""Pick the texts that are most worth a person's time to correct."""

import heapq
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from ..records import Record
from .language import prose

# Every fifth pick has no span. Else nobody would see the texts in which everything was missed.
_CLEAN_EVERY = 5
# Copies of a post differ in their links, mentions and numbers, and in where they are cut off.
_POST, _OPENING = 400, 60  # letters
_NOT_LETTERS = re.compile(r"[\W\d_]+")

_Candidate = tuple[str, Record]  # behind what its copies have in common


class _Best:
    """The best records so far, of which no two are copies."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.heap: list[tuple[float, str, Record]] = []
        self.keys: set[str] = set()

    def offer(self, worth: float, key: str, record: Record) -> None:
        if key not in self.keys:
            self.keys.add(key)
            heapq.heappush(self.heap, (worth, key, record))
            if len(self.heap) > self.size:
                self.keys.remove(heapq.heappop(self.heap)[1])

    def ranked(self) -> list[_Candidate]:
        return [(key, record) for _, key, record in sorted(self.heap, reverse=True)]


def pick(records: Iterable[Record], count: int) -> list[Record]:
    """Up to `count` records, best first. Memory holds that many for each technique.

    The techniques take turns, each with the text whose scores are least sure. Copies, texts
    without words and texts that the pipeline cannot read are left out.
    """
    clean = _Best(count)
    by_technique: dict[str, _Best] = defaultdict(lambda: _Best(count))
    for record in records:
        if record.unread_language or not (key := _key(record.text)):
            continue
        if not record.spans:
            clean.offer(zlib.crc32(key.encode()), key, record)  # as if at random, but repeatable
        doubt = _doubt(record)
        for technique in {span.technique for span in record.spans}:
            by_technique[technique].offer(doubt, key, record)

    turns = zip_longest(*(by_technique[name].ranked() for name in sorted(by_technique)))
    flagged = (candidate for turn in turns for candidate in turn if candidate)
    return _mixed(flagged, iter(clean.ranked()), count)


def _mixed(flagged: Iterator[_Candidate], clean: Iterator[_Candidate], count: int) -> list[Record]:
    picked: dict[str, Record] = {}
    while len(picked) < count:
        is_clean_turn = (len(picked) + 1) % _CLEAN_EVERY == 0
        first, second = (clean, flagged) if is_clean_turn else (flagged, clean)
        if not (candidate := next(first, None) or next(second, None)):
            break
        picked.setdefault(*candidate)
    return list(picked.values())


def _doubt(record: Record) -> float:
    """Greatest when every span is as likely right as wrong. A mean, since long texts take long."""
    scores = [span.score for span in record.spans if span.score is not None]
    return sum(score * (1 - score) for score in scores) / max(len(scores), 1)


def _key(text: str) -> str:
    letters = _NOT_LETTERS.sub("", prose(text))
    return letters[:_OPENING] if len(letters) <= _POST else letters
