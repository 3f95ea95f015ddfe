"""Results as a table with one row a span."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import zip_longest
from typing import Any

from ...text.word_count import count_words
from ..rows import fold, free_name
from ..semeval import KEYS, ORIGIN, ORIGIN_KEYS, UNREAD

SPAN_COLUMNS = ("technique", "text_fragment", "score", "start", "end")
COLUMNS = ("text_number", "id", *SPAN_COLUMNS, "text")
# These follow the user's columns. A table from before 0.3.0 lacks them.
LAST_COLUMNS = ("words", "quoted", UNREAD, *ORIGIN_KEYS)
# A longer text is written once: on every row, an article's table would grow quadratically.
REPEATED_UP_TO = 1000
CELL_SIZE = 16_000  # fits an Excel cell even if all of it is emoji
_FORMULA = re.compile(r"[\s']*[=+\-@]|'*[\t\r]")
_NUMBER = re.compile(r"-[0-9]+([.,][0-9]+)?")


def span_rows(fields: Mapping[str, Any], number: int) -> list[dict[str, Any]]:
    """Our columns for a record from `to_fields`: a row for each span, or one if it has none."""
    origin = fields.get(ORIGIN, {})
    of_the_text = {
        **dict.fromkeys([*COLUMNS, *LAST_COLUMNS]),
        "text_number": number,
        "id": fields["id"],
        "text": fields["text"],
        "words": count_words(fields["text"]),
        UNREAD: fields.get(UNREAD),
        **origin,
    }
    return [of_the_text | span for span in fields["labels"] or [{}]]


def user_columns(names: Iterable[str]) -> dict[str, str]:
    """What the table calls each of the user's columns, since some names are ours."""
    columns = {name: name for name in names}
    for name in columns:
        if fold(name) in (*COLUMNS, *LAST_COLUMNS):
            columns[name] = free_name(fold(name), [fold(name), *columns.values()])
    return columns


def to_table(
    lines: Iterable[bytes], repeated_up_to: int = REPEATED_UP_TO, cell_size: int | None = CELL_SIZE
) -> Iterator[list[Any]]:
    """The header and rows for lines of JSONL, which are read twice."""
    extras = user_columns(key for line in lines for key in json.loads(line) if key not in KEYS)
    yield [*COLUMNS, *extras.values(), *LAST_COLUMNS]
    for number, fields in enumerate(map(json.loads, lines), start=1):
        others = [_cell(fields.get(name)) for name in extras]
        rows = span_rows(fields, number)
        for row in rows if len(fields["text"]) <= repeated_up_to else _fitted(rows, cell_size):
            yield [*map(row.get, COLUMNS), *others, *map(row.get, LAST_COLUMNS)]


def other_fields(cells: Mapping[str, Any]) -> dict[str, Any]:
    """A row's cells beyond `COLUMNS`, as the fields that they came from."""
    fields = dict(cells)
    names = {fold(name): name for name in fields}
    if UNREAD not in names and "package_version" not in names:
        return fields  # from before 0.3.0, so a column such as "words" is the user's
    ours = {name: fields.pop(names[name]) for name in LAST_COLUMNS if name in names}
    if ours.get("pipeline"):
        fields[ORIGIN] = {name: ours.get(name) for name in ORIGIN_KEYS}
    return fields | {UNREAD: ours.get(UNREAD)}


def defuse(cell: Any) -> Any:
    """Put an apostrophe before CSV text that a spreadsheet would run as a formula."""
    if isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell


def restore(cell: str) -> str:
    """Undo `defuse`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def _fitted(rows: list[dict[str, Any]], cell_size: int | None) -> Iterator[dict[str, Any]]:
    """A long text runs down its column once, on more rows if it has too few spans."""
    text = rows[0]["text"]
    size = cell_size or len(text)
    pieces = [text[start : start + size] for start in range(0, len(text), size)]
    no_span = rows[0] | dict.fromkeys([*SPAN_COLUMNS, "quoted"])
    for row, piece in zip_longest(rows, pieces):
        row = row or no_span
        fragment = row["text_fragment"]
        yield row | {"text": piece, "text_fragment": fragment and fragment[:size]}


def _cell(value: Any) -> Any:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value
