"""Tell a table's header from the titles above it and the rows below it."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ...errors import InputError
from ..rows import Columns, fold, listed

HEADER_WITHIN = 30  # rows
NUMBER_OR_DATE = re.compile(r"-?\d[\d\s.,:/+TZ-]*")
_SENTENCE = re.compile(r"\S+\s+\S+\s.*[.!…]|https?://.*", re.DOTALL)
_LONGEST_NAME = 200


class Line(NamedTuple):
    """A row that is not empty."""

    number: int  # in the file
    place: str
    cells: Sequence[Any]
    problem: str = ""
    # For a cell whose value cannot be trusted, why not. It matters only if the cell is a text.
    doubts: dict[int, str] | None = None

    @property
    def filled(self) -> list[str]:
        return [_name(cell) for cell in self.cells if not is_blank(cell)]


def is_blank(cell: Any) -> bool:
    return isinstance(cell, str) and not cell.strip()


def header_index(head: Sequence[Line], columns: Columns) -> int | None:
    """Which of a table's first rows names a text column, and cannot be data."""
    candidates = (index for index, line in enumerate(head) if _text_name(line, columns))
    return next((index for index in candidates if _is_header(head, index, columns)), None)


def no_header_error(head: Sequence[Line], columns: Columns) -> InputError:
    widest = max(head[:3], key=lambda line: len(line.filled))
    for line in head:
        if name := _text_name(line, columns):
            return InputError(
                f"cannot tell whether {line.place}, which has '{name}', is a header or data. "
                f"Its columns: {listed(widest.filled)}. "
                "Name the column of the texts with --text-column, or add a header row."
            )
    try:
        columns.find(column_names(max(head, key=lambda line: len(line.filled)).cells))
    except InputError as error:
        return error
    return InputError("it needs a header row that names its columns.")


def is_another_header(line: Line, names: Sequence[str], columns: Columns) -> bool:
    """Files that were joined keep their headers, and those may differ."""
    for cell in line.cells:
        if not isinstance(cell, str) or len(cell) > _LONGEST_NAME or cell.isdecimal():
            return False
    if not _text_name(line, columns):
        return False
    found, known = set(map(fold, line.filled)), set(map(fold, names))
    has_id = any(map(columns.could_hold_id, found))
    return found == known or len(found & known) > 1 or has_id


def column_names(cells: Iterable[Any]) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(cells, start=1):
        name = _name(cell) or f"column_{number}"
        while name in names:
            name += f"_{number}"
        names[name] = None
    return list(names)


def _name(cell: Any) -> str:
    name = str(cell).strip()
    # The byte-order mark of a file that was appended hides the quote after it from the parser.
    return name[1:].strip('"') if name.startswith("\ufeff") else name


def _text_name(line: Line, columns: Columns) -> str | None:
    short = (name for name in line.filled if len(name) < _LONGEST_NAME)
    return next(filter(columns.could_hold_text, short), None)


def _is_header(head: Sequence[Line], index: int, columns: Columns) -> bool:
    """A word such as `post` may be a column's name, or the value of a column such as `kind`."""
    names = head[index].filled
    # A title or note above the header is narrower than it, as a rule.
    rivals = [line for line in head[:index] if len(line.filled) >= len(names)]
    if columns.text or any(map(columns.could_hold_id, names)):
        return not rivals or not _has_numbers(names)
    is_plain = "text" in map(fold, names)
    if len(names) == 1 and index:
        is_set_apart = head[index].number > head[index - 1].number + 1
        has_comments = all("".join(line.filled).startswith("# ") for line in head[:index])
        return is_plain and (index == 1 or is_set_apart or has_comments)
    if any(map(_SENTENCE.fullmatch, names)) or _names_kinds(head[index:], columns):
        return False
    if _has_numbers(names):
        return is_plain and not rivals
    return all(is_plain and _has_numbers(line.filled) for line in rivals)


def _has_numbers(names: Iterable[str]) -> bool:
    return any(map(NUMBER_OR_DATE.fullmatch, names))


def _names_kinds(lines: Sequence[Line], columns: Columns) -> bool:
    """Whether the supposed text column is filled with such words as `post` and `comment`."""
    header, *rows = lines
    column = list(map(_name, header.cells)).index(_text_name(header, columns) or "")
    below = [_name(row.cells[column]) for row in rows if len(row.cells) > column]
    kinds = sum(len(cell) < _LONGEST_NAME and columns.could_hold_text(cell) for cell in below)
    return len(header.cells) > 1 and kinds > len(below) / 2
