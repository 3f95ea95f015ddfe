"""Find texts that repeat a passage: retweets, reprints, and documents that quote it.

Unlike `near_copies`, this sees a passage inside a long document, and reads millions of words.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

RUN = 5  # words
_NOISE = re.compile(r"http\S*|@\w+|\brt\b")
_WORD = re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+")


class Repeats:
    """`text in repeats` if the text and one passage share half the word runs of either."""

    def __init__(self, passages: Iterable[str] = ()) -> None:
        self._sizes: list[int] = []
        self._holders: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for passage in passages:
            self.add(passage)

    def add(self, passage: str) -> None:
        runs = _runs(passage)
        for run in runs:
            self._holders[run].append(len(self._sizes))
        self._sizes.append(len(runs))

    def __contains__(self, text: str) -> bool:
        runs = _runs(text)
        known = self._holders.keys() & runs
        if not known:
            return False
        shared = Counter(index for run in known for index in self._holders[run])
        return any(2 * count >= min(len(runs), self._sizes[i]) for i, count in shared.items())


def words(text: str) -> list[str]:
    """Without links and user names; a Chinese character counts as one."""
    return _WORD.findall(_NOISE.sub(" ", text.lower()))


def _runs(text: str) -> set[tuple[str, ...]]:
    found = words(text)
    return set(zip(*(found[i:] for i in range(RUN)))) or {tuple(found)}
