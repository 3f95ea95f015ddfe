"""Results as a table with one row a span, and back."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby, zip_longest
from typing import Any

from ...errors import InputError
from ...text.word_count import count_words
from ..rows import Row, fold, free_name, listed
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


def from_table(rows: Iterable[Row]) -> Iterator[Row]:
    """Gather each text's rows into one of the shared task's shape."""
    previous = 0
    for number, group in groupby(map(_checked, rows), lambda row: int(row.fields["text_number"])):
        places, cells, _ = zip(*group)
        if number < previous:
            raise InputError(f"{places[0]}: the rows are out of order. Sort them by text_number.")
        previous, text = number, cells[0]["text"] or ""
        if len(text) > REPEATED_UP_TO and not _all_hold_the_text(cells):
            text = "".join(row["text"] or "" for row in cells)
        labels = [{name: row[name] for name in SPAN_COLUMNS} for row in cells if row["technique"]]
        fields = {"id": cells[0]["id"], "text": text, "labels": labels}
        yield Row(places[0], fields | _other_fields(cells[0]))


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


def _all_hold_the_text(cells: tuple[dict[str, Any], ...]) -> bool:
    """As in a saved data frame. Pieces of a text may be equal too, but only at their full size."""
    text = cells[0]["text"]
    return len(text) != CELL_SIZE and all(row["text"] == text for row in cells)


def _other_fields(row: dict[str, Any]) -> dict[str, Any]:
    fields = {name: value for name, value in row.items() if name not in COLUMNS}
    names = {fold(name): name for name in fields}
    if UNREAD not in names and "package_version" not in names:
        return fields  # from before 0.3.0, so a column such as "words" is the user's
    ours = {name: fields.pop(names[name]) for name in LAST_COLUMNS if name in names}
    if ours.get("pipeline"):
        fields[ORIGIN] = {name: ours.get(name) for name in ORIGIN_KEYS}
    return fields | {UNREAD: ours.get(UNREAD)}


def _cell(value: Any) -> Any:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value


def _checked(row: Row) -> Row:
    if row.problem:
        raise InputError(f"{row.place}: {row.problem}")
    fields = {fold(n) if fold(n) in COLUMNS else n: value for n, value in row.fields.items()}
    if missing := [name for name in COLUMNS if name not in fields]:
        raise InputError(f"{row.place}: not a table from detect, as it lacks {listed(missing)}.")
    fields["text_number"] = str(fields["text_number"]).strip().removesuffix(".0")
    if not fields["text_number"].isdecimal():
        raise InputError(f"{row.place}: its text_number must be a whole number")
    return row._replace(fields=fields)
