"""The cells of an xlsx workbook, as a spreadsheet shows them."""

import re
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import islice
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from ...errors import InputError
from ..rows import Columns, fold, listed, plain
from .headers import HEADER_WITHIN, Line, header_index, is_blank


def workbook_lines(path: Path, columns: Columns, sheet: str | None) -> Iterator[Line]:
    try:
        with _open(path, saved_values=False) as workbook:
            yield from _lines(path, _choose_sheet(path, workbook.worksheets, columns, sheet))
    except (BadZipFile, KeyError, ParseError) as error:
        raise InputError(f"cannot read it as an xlsx workbook: {error}") from None


def _open(path: Path, *, saved_values: bool) -> Any:
    import openpyxl

    with warnings.catch_warnings(action="ignore"):  # about styles, which we do not use
        return closing(openpyxl.load_workbook(path, read_only=True, data_only=saved_values))


def _choose_sheet(path: Path, sheets: list[Any], columns: Columns, name: str | None) -> Any:
    def has_texts(sheet: Any) -> bool:
        return header_index(list(islice(_lines(path, sheet), HEADER_WITHIN)), columns) is not None

    if name:
        found = [sheet for sheet in sheets if fold(sheet.title) == fold(name)]
    else:
        found = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
        if len(found) > 1:
            found = list(filter(has_texts, found)) or found[:1]
    if len(found) != 1:
        titles = listed([sheet.title for sheet in sheets])
        raise InputError(f"choose one of its sheets with --sheet: {titles}.")
    return found[0]


def _lines(path: Path, sheet: Any) -> Iterator[Line]:
    """openpyxl gives either formulas or their saved values, so a formula opens the file again."""
    with ExitStack() as stack:
        saved_rows, width = None, 0
        for number, row in _numbered_rows(sheet):
            saved = row
            if any(cell.data_type == "f" for cell in row):
                if saved_rows is None:
                    workbook = stack.enter_context(_open(path, saved_values=True))
                    saved_rows = _numbered_rows(workbook[sheet.title])
                saved = next(cells for at, cells in saved_rows if at == number)
            cells = [_value(cell) for cell in saved]
            doubts = {at: why for at, pair in enumerate(zip(row, saved)) if (why := _doubt(*pair))}
            if doubts or not all(map(is_blank, cells)):
                width = max(width, len(cells))
                yield Line(number, f"row {number}", cells + [""] * (width - len(cells)), "", doubts)


def _numbered_rows(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # some programs state too few rows
    return enumerate(sheet.iter_rows(), start=1)


def _doubt(cell: Any, saved: Any) -> str:
    """pandas saves a post that starts with = as a formula, with the value 0 or none."""
    if cell.data_type == "f" and saved.data_type not in ("s", "str") and not saved.value:
        return f"its text was saved as a formula that has no result: {cell.value!s:.80}"
    if saved.data_type == "e":
        return f"its text is the spreadsheet error {saved.value}"
    return ""


def _value(cell: Any) -> Any:
    value = cell.value
    if isinstance(value, str):  # how xlsx holds control characters
        return re.sub("_x(00[01][0-9A-F]|005F)_", lambda code: chr(int(code[1], 16)), value)
    if isinstance(value, int) and re.fullmatch("00+", cell.number_format):
        return str(value).zfill(len(cell.number_format))  # shown as 007
    return "" if value is None else plain(value)
