"""The ways in which tools count a text's characters. Ours is Python's: code points."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

Place = tuple[int, int]  # a start and an end
# For a text, the code point at which each of the tool's units starts, and then the text's length.
Counting = Callable[[str], Sequence[int]]
_EMOJI_MARK = "\ufe0f"  # Unicode files it with the accents
_ENOUGH_EVIDENCE = 1000  # spans


def code_points(text: str) -> Sequence[int]:
    return range(len(text) + 1)


def utf16_units(text: str) -> Sequence[int]:
    """JavaScript's way, in which most emoji count twice."""
    if max(text, default="") <= "\uffff":
        return code_points(text)
    starts = [at for at, character in enumerate(text) for _ in range(1 + (character > "\uffff"))]
    return [*starts, len(text)]


def graphemes(text: str) -> Sequence[int]:
    """What looks like one character counts once: a flag, a letter with its accents, a CRLF."""
    import regex

    if text.isascii() and "\r\n" not in text:
        return code_points(text)
    return [0, *accumulate(map(len, regex.findall(r"\X", text)))]


def in_code_points(units: Sequence[int], place: Place) -> Place:
    """An offset past the text stays as far past it."""
    last = len(units) - 1
    start, end = (units[min(offset, last)] + max(offset - last, 0) for offset in place)
    return start, end


def likeliest_counting(
    countings: Sequence[Counting], texts: Iterable[tuple[str, Sequence[Place]]]
) -> Counting:
    """How a file counts, when a tool's setting, which it does not record, decides that.

    People mark whole words. So the first counting is taken, unless another puts more of the spans
    on which they differ on whole words, and most of them.
    """
    fitting: Counter[Counting] = Counter()
    disputed = 0
    for text, places in texts:
        units = [counting(text) for counting in countings]
        for place in places:
            readings = [in_code_points(each, place) for each in units]
            if len(set(readings)) > 1:
                disputed += 1
                fitting.update(c for c, at in zip(countings, readings) if is_whole_words(text, at))
        if disputed >= _ENOUGH_EVIDENCE:
            break
    best = max(countings, key=fitting.__getitem__)
    return best if fitting[best] > disputed / 2 else countings[0]


def is_whole_words(text: str, place: Place) -> bool:
    start, end = place
    if end > len(text) or text[start : start + 1].isspace() or text[end - 1 : end].isspace():
        return False
    return not any(0 < at < len(text) and _are_one_word(text[at - 1 : at + 1]) for at in place)


def _are_one_word(pair: str) -> bool:
    """In Chinese or Japanese, whose characters are wide, a word may end anywhere."""
    are_letters = all(unicodedata.category(character)[0] in "LMN" for character in pair)
    is_wide = "W" in map(unicodedata.east_asian_width, pair)
    return are_letters and not is_wide and pair[0] != _EMOJI_MARK
