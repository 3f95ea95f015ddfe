"""Find where in its text a quoted fragment stands."""

import re
from collections.abc import Iterator
from itertools import islice

from ...errors import InputError
from .counting import Place, is_whole_words

# What a keyboard gives, with what a text may have instead.
_LOOKALIKES = {
    character: f"[{alike}]" for alike in ("'‘’`´", '"“”„«»', "-‐‑–—") for character in alike
}
_MOST_SHOWN = 5


def is_quote_of(fragment: str, words: str) -> bool:
    """White space apart. Label Studio quotes a line break as a backslash and an n."""
    return fragment == words or _squeezed(fragment) == _squeezed(words)


def find_fragment(text: str, fragment: str, near: Place | None = None) -> Place:
    """Whole words go before parts of words, and the exact spelling before another.

    Of several equal places, `near` chooses the one that starts where it does, or overlaps it.
    """
    fragment = fragment.strip()
    loose = r"\s+".join(
        "".join(_LOOKALIKES.get(character) or re.escape(character) for character in word)
        for word in fragment.split()
    )
    for whole_words in (True, False):
        for pattern in (re.escape(fragment), f"(?i:{loose})"):
            search = _Search(text, pattern, whole_words)
            if near and (place := search.near(near, 2 * len(fragment))):
                return place
            places = list(islice(search.within(0, len(text)), _MOST_SHOWN + 1))
            if len(places) == 1:
                return places[0]
            if places:
                raise _ambiguous(fragment, places)
    raise InputError(f"the fragment {fragment!r:.80} is not in its text")


class _Search:
    def __init__(self, text: str, pattern: str, whole_words: bool) -> None:
        self.text, self.whole_words = text, whole_words
        self.pattern = re.compile(pattern)

    def within(self, start: int, end: int) -> Iterator[Place]:
        while match := self.pattern.search(self.text, start, end):
            if not self.whole_words or is_whole_words(self.text, match.span()):
                yield match.span()
            start = match.start() + 1  # places may overlap

    def near(self, near: Place, reach: int) -> Place | None:
        start, end = near
        places = self.within(max(start - reach, 0), end + reach)
        overlapping = [place for place in places if place[0] < end and start < place[1]]
        best = [place for place in overlapping if place[0] == start] or overlapping
        return best[0] if len(best) == 1 else None


def _ambiguous(fragment: str, places: list[Place]) -> InputError:
    starts = ", ".join(str(start) for start, _ in places[:_MOST_SHOWN])
    more = " and later" if len(places) > _MOST_SHOWN else ""
    return InputError(
        f"the fragment {fragment!r:.80} occurs more than once in its text, at {starts}{more}. "
        "Give the right one as its start, or quote more words"
    )


def _squeezed(text: str) -> str:
    return "".join(text.replace("\\n", " ").split())
