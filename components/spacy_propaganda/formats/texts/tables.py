"""Stream the rows of CSV, TSV, xlsx and Parquet files."""

from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from pathlib import Path

from ...errors import InputError
from ..rows import Columns, Row, listed, located, plain
from .delimited import delimited_lines
from .files import Notify, ending, open_text, unheard
from .headers import (
    HEADER_WITHIN,
    Line,
    column_names,
    header_index,
    is_another_header,
    is_blank,
    no_header_error,
)
from .workbooks import workbook_lines

TABLE_ENDINGS = (".csv", ".tsv", ".xlsx", ".parquet")


def read_table_rows(
    path: Path, encoding: str, columns: Columns, sheet: str | None = None
) -> Iterator[Row]:
    if ending(path) == ".parquet":
        return read_parquet_rows(path)
    if ending(path) == ".xlsx":
        return read_xlsx_rows(path, columns, sheet)
    return read_csv_rows(path, encoding, columns)


def read_csv_rows(
    path: Path, encoding: str, columns: Columns, notify: Notify = unheard
) -> Iterator[Row]:
    with open_text(path, encoding) as file, located(path):
        yield from _rows(path, delimited_lines(file, columns), columns, notify)


def read_xlsx_rows(
    path: Path, columns: Columns, sheet: str | None = None, notify: Notify = unheard
) -> Iterator[Row]:
    with located(path):
        yield from _rows(path, workbook_lines(path, columns, sheet), columns, notify)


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


def _rows(path: Path, lines: Iterator[Line], columns: Columns, notify: Notify) -> Iterator[Row]:
    head = list(islice(lines, HEADER_WITHIN))
    if not head:
        return
    start = header_index(head, columns)
    if start is None:
        raise no_header_error(head, columns)
    header = _Header(head[start], columns)
    if start:
        above = listed([" ".join(line.filled) for line in head[:start]], 3)
        notify(f"{path}: passed over what stands above the header in {head[start].place}: {above}.")
    for line in chain(head[start + 1 :], lines):
        if is_another_header(line, header.names, columns):
            notify(f"{path}, {line.place}: read as another header, as in files that were joined.")
            header = _Header(line, columns)
        else:
            yield header.row(f"{path}, {line.place}", line)


class _Header:
    def __init__(self, line: Line, columns: Columns) -> None:
        self.names = column_names(line.cells)
        texts, _ = columns.find(self.names)
        for name in texts:
            if line.filled.count(name) > 1:
                raise InputError(f"its header has more than one column called '{name}'.")
        self.texts = {self.names.index(name): name for name in texts if name in self.names}
        self.unnamed = [name for name, cell in zip(self.names, line.cells) if is_blank(cell)]
        self.needed = max(at for at, cell in enumerate(line.cells, start=1) if not is_blank(cell))

    def row(self, place: str, line: Line) -> Row:
        names, cells = self.names, line.cells
        if line.problem:
            return Row(place, {}, line.problem)
        if len(cells) < self.needed or not all(map(is_blank, cells[len(names) :])):
            found = f"{len(cells)} cell{'s' * (len(cells) != 1)}"
            return Row(place, {}, f"it has {found}, but the header has {len(names)}")
        fields = dict(zip_longest(names, cells[: len(names)], fillvalue=""))
        for at, name in self.texts.items():
            if line.doubts and at in line.doubts:
                return Row(place, {}, line.doubts[at])
            fields[name] = str(fields[name])
        for name in self.unnamed:
            if is_blank(fields[name]):
                del fields[name]
        return Row(place, fields)
