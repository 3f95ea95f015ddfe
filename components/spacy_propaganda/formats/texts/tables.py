"""Stream the rows of CSV, TSV, xlsx and Parquet files."""

import csv
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Any, NamedTuple, TextIO
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from ...errors import InputError
from ..rows import Columns, Row, fold, listed, located, plain
from .files import MAX_RECORD, open_text

_ONE_COLUMN = "\x1f"  # a separator that no text has, so that commas stay in the text
_SEPARATORS = (_ONE_COLUMN, ",", ";", "\t", "|")
_HEADER_WITHIN = 30  # rows


class _Line(NamedTuple):
    place: str
    cells: Sequence[Any]
    problem: str = ""


def read_csv_rows(path: Path, encoding: str, columns: Columns) -> Iterator[Row]:
    csv.field_size_limit(MAX_RECORD)
    with open_text(path, encoding) as file:
        dialect = _dialect(file, columns)
        yield from _rows(path, _csv_lines(file, dialect), columns)


def read_xlsx_rows(path: Path, columns: Columns, sheet: str | None = None) -> Iterator[Row]:
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which we do not use
            workbook = openpyxl.load_workbook(path, read_only=True, data_only=True)
        with closing(workbook):
            with located(path):
                chosen = _choose_sheet(workbook.worksheets, columns, sheet)
            yield from _rows(path, _sheet_lines(chosen), columns)
    except (BadZipFile, KeyError, ParseError) as error:
        raise InputError(f"{path}: cannot read it as an xlsx workbook: {error}") from None


def read_parquet_rows(path: Path) -> Iterator[Row]:
    import pyarrow
    import pyarrow.parquet

    try:
        with pyarrow.parquet.ParquetFile(path, buffer_size=2**20, pre_buffer=False) as file:
            rows = chain.from_iterable(batch.to_pylist() for batch in file.iter_batches(1024))
            for number, fields in enumerate(rows, start=1):
                yield Row(f"{path}, row {number}", plain(fields))
    except (pyarrow.ArrowException, ValueError) as error:
        raise InputError(f"{path}: cannot read it as Parquet: {error}") from None


def _rows(path: Path, lines: Iterator[_Line], columns: Columns) -> Iterator[Row]:
    head = list(islice(lines, _HEADER_WITHIN))
    if not head:
        return
    start = _header_index(head, columns)
    header = head[start] if start is not None else max(head, key=_width)
    names = _names(header.cells)
    with located(path):
        (text, *_), _ = columns.find(names)
        if start is None or sum(str(cell).strip() == text for cell in header.cells) > 1:
            raise InputError(f"it needs one header row with one column called '{text}'.")
    needed = names.index(text) + 1
    unnamed = [name for name, cell in zip(names, header.cells) if _is_blank(cell)]
    for line in chain(head[start + 1 :], lines):
        place, cells = f"{path}, {line.place}", line.cells
        if line.problem:
            yield Row(place, {}, line.problem)
        elif len(cells) < needed or not all(map(_is_blank, cells[len(names) :])):
            yield Row(place, {}, f"it has {len(cells)} cells, but the header has {len(names)}")
        elif cells != header.cells:  # files that were joined repeat their header
            fields = dict(zip_longest(names, cells[: len(names)], fillvalue=""))
            fields[text] = str(fields[text])
            for name in unnamed:
                if _is_blank(fields[name]):
                    del fields[name]
            yield Row(place, fields)


def _header_index(head: Sequence[_Line], columns: Columns) -> int | None:
    """The header names a text column. Only a title or notes, which are narrower, stand above it."""
    widest = 0
    for index, line in enumerate(head):
        names = [str(cell).strip() for cell in line.cells]
        is_like_data = widest > 1 and (_width(line) <= widest or any(map(str.isdigit, names)))
        if not is_like_data and any(len(n) < 200 and columns.could_hold_text(n) for n in names):
            return index
        widest = max(widest, _width(line))
    return None


def _names(cells: Iterable[Any]) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(cells, start=1):
        name = str(cell).strip() or f"column_{number}"
        while name in names:
            name += f"_{number}"
        names[name] = None
    return list(names)


def _is_blank(cell: Any) -> bool:
    return isinstance(cell, str) and not cell.strip()


def _width(line: _Line) -> int:
    return sum(not _is_blank(cell) for cell in line.cells)


def _dialect(file: TextIO, columns: Columns) -> dict[str, Any]:
    """The separator is the one that gives the widest header. `csv.Sniffer` is misled by prose."""
    sample = file.read(2**16).splitlines(keepends=True)

    def try_separator(separator: str) -> tuple[bool, int, dict[str, Any]]:
        dialect: dict[str, Any] = {"delimiter": separator}
        head = list(islice(_csv_lines(sample, dialect), _HEADER_WITHIN))
        index = _header_index(head, columns)
        if index is None:
            return False, max(map(_width, head[:3]), default=0), dialect
        others = head[index].cells[1:]
        dialect["skipinitialspace"] = bool(others) and all(name[:1] == " " for name in others)
        return True, _width(head[index]), dialect

    *_, dialect = max(map(try_separator, _SEPARATORS), key=lambda trial: trial[:2])
    dialect["strict"] = True  # else a stray quote swallows the rows after it
    file.seek(0)
    # Spreadsheets quote the cells of a TSV file; most other programs do not.
    if dialect["delimiter"] == "\t" and any(line.problem for line in _csv_lines(file, dialect)):
        dialect["quoting"] = csv.QUOTE_NONE
    file.seek(0)
    return dialect


def _csv_lines(lines: Iterable[str], dialect: dict[str, Any]) -> Iterator[_Line]:
    reader = csv.reader(lines, **dialect)
    while True:
        first = reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            last = reader.line_num
            place = f"lines {first}-{last}" if last > first else f"line {first}"
            yield _Line(place, [], f"not valid CSV, check its quotes: {error}")
        else:
            if any(map(str.strip, cells)):
                yield _Line(f"line {first}", cells)


def _choose_sheet(sheets: Sequence[Any], columns: Columns, name: str | None) -> Any:
    if name:
        found = [sheet for sheet in sheets if fold(sheet.title) == fold(name)]
    else:
        visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
        found = [
            sheet
            for sheet in visible
            if _header_index(list(islice(_sheet_lines(sheet), _HEADER_WITHIN)), columns) is not None
        ] or visible[:1]
    if len(found) != 1:
        titles = listed([sheet.title for sheet in sheets])
        raise InputError(f"choose one of its sheets with --sheet: {titles}.")
    return found[0]


def _sheet_lines(sheet: Any) -> Iterator[_Line]:
    sheet.reset_dimensions()  # some programs state too few rows
    width = 0
    for number, row in enumerate(sheet.iter_rows(), start=1):
        cells = [_cell_value(cell) for cell in row]
        if not all(map(_is_blank, cells)):
            width = max(width, len(cells))
            yield _Line(f"row {number}", cells + [""] * (width - len(cells)))


def _cell_value(cell: Any) -> Any:
    value = cell.value
    if isinstance(value, str):  # how xlsx holds control characters
        return re.sub("_x(00[01][0-9A-F]|005F)_", lambda code: chr(int(code[1], 16)), value)
    if isinstance(value, int) and re.fullmatch("00+", cell.number_format):
        return str(value).zfill(len(cell.number_format))  # shown as 007
    return "" if value is None else plain(value)
