"""Write files that are whole or absent, in the format of their ending."""

import csv
import io
import json
import os
import secrets
import shutil
import tempfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from ...errors import InputError
from ..semeval import from_fields
from .span_table import CELL_SIZE, REPEATED_UP_TO, defuse, to_table

if TYPE_CHECKING:
    from spacy.language import Language

ENDINGS = (".json", ".jsonl", ".csv", ".tsv", ".xlsx", ".parquet", ".spacy")
_EXCEL_ROWS, _EXCEL_COLUMNS, _EXCEL_CELL = 1_048_576, 16_384, 32_767


def check_output(path: Path, inputs: Iterable[Path], endings: Collection[str] = ENDINGS) -> None:
    """Refuse, before any work is done, an output that is impossible or would replace an input."""
    if path.suffix.lower() not in endings:
        raise InputError(f"{path}: the output's name must end in {', '.join(endings)}.")
    if path.exists():
        if not path.is_file():
            raise InputError(f"{path}: the output must be a file.")
        if any(file.exists() and path.samefile(file) for file in inputs):
            raise InputError(f"{path} is also an input. Write the output somewhere else.")
    path.parent.mkdir(parents=True, exist_ok=True)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete."""
    path = path.resolve()
    unfinished = path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")
    try:
        with unfinished.open("xb") as file:
            if path.exists():
                shutil.copymode(path, unfinished)
            yield file
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def write_results(
    lines: Iterable[bytes], path: Path, nlp: "Language", *, for_correcting: bool = False
) -> None:
    """`lines` come from `to_line`, and can be gone through twice. `nlp` tokenises for a DocBin.

    In a table `for_correcting`, any text shorter than a full cell stands on each of its rows, so
    that deleting one of them does not delete the text.
    """
    repeated_up_to = CELL_SIZE - 1 if for_correcting else REPEATED_UP_TO
    ending = path.suffix.lower()
    with replacing(path) as file:
        if ending == ".jsonl":
            file.writelines(lines)
        elif ending == ".json":
            _write_json(lines, file)
        elif ending == ".spacy":
            _write_docbin(lines, file, nlp)
        elif ending == ".parquet":
            from .parquet import write_parquet

            write_parquet(lines, file)
        elif ending == ".xlsx":
            _write_xlsx(to_table(lines, repeated_up_to), file)
        else:
            _write_csv(to_table(lines, repeated_up_to), file, "\t" if ending == ".tsv" else ",")


def _write_json(lines: Iterable[bytes], file: BinaryIO) -> None:
    file.write(b"[")
    for number, line in enumerate(lines):
        file.write((b",\n" if number else b"\n") + line.rstrip())
    file.write(b"\n]\n")


def _write_docbin(lines: Iterable[bytes], file: BinaryIO, nlp: "Language") -> None:
    from ..docbin import write_docbin
    from ..docs import passing_docs

    records = (from_fields(json.loads(line)) for line in lines)
    write_docbin((doc for _, doc in passing_docs(nlp, records)), file)


def _write_csv(rows: Iterable[list[Any]], file: BinaryIO, separator: str) -> None:
    # Without the byte-order mark, Excel garbles UTF-8.
    text = io.TextIOWrapper(file, "utf-8-sig", errors="backslashreplace", newline="")
    writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(defuse, row) for row in rows)
    text.detach()


def _write_xlsx(rows: Iterable[list[Any]], file: BinaryIO) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    with tempfile.TemporaryDirectory() as scratch:
        workbook = Workbook(file, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        sheet = workbook.add_worksheet("spans")
        sheet.freeze_panes(1, 0)
        sheet.set_column("C:D", 32)
        sheet.set_column("H:H", 80)
        for number, row in enumerate(rows):
            if number >= _EXCEL_ROWS or len(row) > _EXCEL_COLUMNS:
                raise InputError(f"The results pass Excel's {_EXCEL_ROWS:,} rows: use .csv.")
            for column, cell in enumerate(row):
                _write_cell(sheet, number, column, cell)
        try:
            workbook.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError that it wraps


def _write_cell(sheet: Any, row: int, column: int, cell: Any) -> None:
    if cell is None or cell == "":
        return
    if not isinstance(cell, str) and abs(cell) < 1e15:  # Excel rounds longer numbers, such as ids
        sheet.write(row, column, cell)
        return
    text = str(cell).encode(errors="backslashreplace").decode()
    if len(text) > _EXCEL_CELL:
        raise InputError(f"A cell passes Excel's {_EXCEL_CELL:,} characters: use .csv or .jsonl.")
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for its own XML
        sheet.write_rich_string(row, column, text[:1], text[1:2], text[2:])
    else:
        sheet.write_string(row, column, text)
