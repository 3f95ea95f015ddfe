"""Results as a table with one row a span, and back."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import groupby, zip_longest
from typing import Any

from ...errors import InputError
from ..rows import Row, fold, free_name, listed
from ..semeval import KEYS

SPAN_COLUMNS = ("technique", "text_fragment", "score", "start", "end")
COLUMNS = ("text_number", "id", *SPAN_COLUMNS, "text")
# A longer text is written once: on every row, an article's table would grow quadratically.
_REPEATED_UP_TO = 1000
_PIECE = 16_000  # fits an Excel cell even if all of it is emoji
_FORMULA = re.compile(r"[\s']*[=+\-@]|'*[\t\r]")
_NUMBER = re.compile(r"-[0-9]+([.,][0-9]+)?")


def to_table(lines: Iterable[bytes]) -> Iterator[list[Any]]:
    """The header and rows for lines of JSONL, which are read twice."""
    extras = list({key: None for line in lines for key in json.loads(line) if key not in KEYS})
    yield [
        *COLUMNS,
        *(free_name(fold(n), [*COLUMNS, *extras]) if fold(n) in COLUMNS else n for n in extras),
    ]
    for number, fields in enumerate(map(json.loads, lines), start=1):
        text, spans = fields["text"], fields["labels"] or [{}]
        if len(text) <= _REPEATED_UP_TO:
            pieces = [text] * len(spans)
        else:
            pieces = [text[start : start + _PIECE] for start in range(0, len(text), _PIECE)]
        others = [_cell(fields.get(name)) for name in extras]
        for span, piece in zip_longest(spans, pieces):
            cells = [(span or {}).get(name) for name in SPAN_COLUMNS]
            cells = [cell[:_PIECE] if isinstance(cell, str) else cell for cell in cells]
            yield [number, fields["id"], *cells, piece, *others]


def from_table(rows: Iterable[Row]) -> Iterator[Row]:
    """Gather each text's rows into one of the shared task's shape."""
    previous = 0
    for number, group in groupby(map(_checked, rows), lambda row: int(row.fields["text_number"])):
        places, cells, _ = zip(*group)
        if number < previous:
            raise InputError(f"{places[0]}: the rows are out of order. Sort them by text_number.")
        previous, text = number, cells[0]["text"]
        if len(text) > _REPEATED_UP_TO:
            text = "".join(row["text"] for row in cells)
        fields = {name: value for name, value in cells[0].items() if name not in COLUMNS}
        labels = [{name: row[name] for name in SPAN_COLUMNS} for row in cells if row["technique"]]
        for label in labels:
            label["score"] = str(label["score"]).replace(",", ".")
        yield Row(places[0], {"id": cells[0]["id"], "text": text, "labels": labels, **fields})


def defuse(cell: Any) -> Any:
    """Put an apostrophe before CSV text that a spreadsheet would run as a formula."""
    if isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell


def restore(cell: str) -> str:
    """Undo `defuse`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def _cell(value: Any) -> Any:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value


def _checked(row: Row) -> Row:
    if row.problem:
        raise InputError(f"{row.place}: {row.problem}")
    fields = {fold(n) if fold(n) in COLUMNS else n: value for n, value in row.fields.items()}
    if missing := [name for name in COLUMNS if name not in fields]:
        raise InputError(f"{row.place}: not a table from detect, as it lacks {listed(missing)}.")
    if not str(fields["text_number"]).isdecimal():
        raise InputError(f"{row.place}: its text_number must be a whole number")
    return row._replace(fields=fields)
