"""The ways in which tools count a text's characters. Ours is Python's: code points."""

from collections.abc import Callable, Sequence
from itertools import accumulate

# For a text, the code point at which each of the tool's units starts, and then the text's length.
Counting = Callable[[str], Sequence[int]]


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


def in_code_points(units: Sequence[int], offset: int) -> int:
    """An offset past the text stays as far past it."""
    last = len(units) - 1
    return units[min(offset, last)] + max(offset - last, 0)
