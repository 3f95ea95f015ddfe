"""Read labelled records: what `detect` writes, and the shared task's gold files."""

from collections.abc import Iterator
from pathlib import Path

from ...errors import InputError
from ...records import Record
from ..rows import Columns, Row, located
from ..semeval import from_fields
from ..texts.json_rows import JSONL_ENDINGS, read_json_rows
from ..texts.tables import read_csv_rows, read_parquet_rows, read_xlsx_rows
from .span_table import from_table, restore


def read_results(path: Path, *, encoding: str = "utf-8") -> Iterator[Record]:
    """A record without a text, as in a submission, has the text ""."""
    for number, row in enumerate(labelled_rows(path, encoding), start=1):
        with located(row.place):
            record = from_fields(row.fields, str(number))
        yield record


def labelled_rows(path: Path, encoding: str) -> Iterator[Row]:
    """One row a text. The first that cannot be read is an error."""
    if not path.is_file():
        raise InputError(f"{path}: there is no such file.")
    for row in _rows(path, encoding):
        if row.problem:
            raise InputError(f"{row.place}: {row.problem}")
        yield row


def _rows(path: Path, encoding: str) -> Iterator[Row]:
    ending = path.suffix.lower()
    if ending in (".json", ".txt", *JSONL_ENDINGS):
        return read_json_rows(path, encoding)
    if ending in (".csv", ".tsv"):
        return from_table(map(_restored, read_csv_rows(path, encoding, Columns())))
    if ending == ".xlsx":
        return from_table(read_xlsx_rows(path, Columns()))
    if ending == ".parquet":
        return from_table(read_parquet_rows(path))
    if ending == ".spacy":
        from ..docbin import read_docbin_rows

        return read_docbin_rows(path, labelled=True)
    raise InputError(
        f"{path}: spans are read from .json, .jsonl, .txt, .csv, .tsv, .xlsx, .parquet or .spacy."
    )


def _restored(row: Row) -> Row:
    return row._replace(fields={restore(name): restore(cell) for name, cell in row.fields.items()})
