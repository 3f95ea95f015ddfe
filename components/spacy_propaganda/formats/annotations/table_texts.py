"""Put a text together again from the cells of a span table whose rows were moved or deleted."""

from collections.abc import Sequence
from typing import NamedTuple

from ...errors import InputError
from ...text.word_count import count_words
from ..results.span_table import CELL_SIZE

_WORDS_EDITED = 20  # a text that lacks more has lost a cell


class Line(NamedTuple):
    """A row's cells, without the user's columns."""

    place: str
    text: str
    technique: str
    text_fragment: str
    score: str
    start: str
    end: str


def whole_text(lines: Sequence[Line], words: int | None) -> str:
    """`lines` are one text's rows, and `words` its length when the table was written."""
    cells = {line.text for line in lines if line.text}
    if sum(len(cell) != CELL_SIZE for cell in cells) > 1:
        raise InputError("the rows with its text_number have different texts")
    is_cut = any(len(cell) == CELL_SIZE for cell in cells)
    text = _joined(lines, words) if is_cut else "".join(cells)
    lacks_words = words is not None and words > _WORDS_EDITED + count_words(text)
    if lacks_words or (not text and any(line.technique.strip() for line in lines)):
        raise InputError(
            "its text is missing, or a part of it. A long text is written only once: put the "
            "deleted row back, and clear its technique instead"
        )
    return text


def _joined(lines: Sequence[Line], words: int | None) -> str:
    """Try the orders that the pieces may have had, and take the one that suits the spans best."""
    starts = {line: int(line.start) for line in lines if line.start.isdecimal()}
    # They were written beside the spans, which were in the text's order.
    as_written = sorted(lines, key=lambda line: starts.get(line, float("inf")))
    texts = []
    for order in (lines, as_written):
        pieces = sorted((line.text for line in order), key=len, reverse=True)  # the last is short
        texts += ["".join(pieces), "".join(dict.fromkeys(pieces))]  # a row may have been copied

    def agreement(text: str) -> tuple[int, int]:
        in_place = sum(text.startswith(line.text_fragment, starts[line]) for line in starts)
        return in_place, 0 if words is None else -abs(count_words(text) - words)

    return max(dict.fromkeys(texts), key=agreement)
