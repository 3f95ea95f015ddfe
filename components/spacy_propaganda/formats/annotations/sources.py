"""The tasks in a file of annotations, whatever its kind."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from ...errors import InputError
from ...techniques import SPANS_KEY
from ..results.span_table import restore
from ..rows import Columns, Row, fold, listed, located
from ..texts.files import ending
from ..texts.json_rows import JSONL_ENDINGS, read_json_rows
from ..texts.tables import TABLE_ENDINGS, read_table_rows
from .corrected_table import CorrectedTable, in_order
from .notes import Faults
from .tasks import Task, TaskReader, present_columns, shared_task

_JSON_ENDINGS = (".json", *JSONL_ENDINGS, ".txt")  # the shared task's files end in .txt


@dataclass(frozen=True)
class AnnotationOptions:
    encoding: str = "utf-8"
    columns: Columns = Columns()
    sheet: str | None = None
    spans_key: str = SPANS_KEY  # where to look first in a DocBin
    # A record then needs no text, keeps its scores and other columns, and has its own offsets.
    scoring: bool = False
    # Whether the named columns and sheet may be those of another file.
    names_optional: bool = False


def read_tasks(
    path: Path, options: AnnotationOptions, notes: Counter[str], faults: Faults
) -> Iterator[tuple[str, Task]]:
    """Each with its place. A task without an id gets its number in the file."""
    rows, columns, is_ours = _rows(path, options, notes, faults)
    reader = TaskReader(notes, scoring=options.scoring)
    for number, row in enumerate(rows, start=1):
        task = None
        with faults.caught(row.place):
            if row.problem:
                raise InputError(row.problem)
            named = present_columns(row.fields, columns) if options.names_optional else columns
            task = shared_task(row.fields, named) if is_ours else reader.read(row.fields, named)
        if task:
            yield row.place, task._replace(id=str(number)) if task.id is None else task


def _rows(
    path: Path, options: AnnotationOptions, notes: Counter[str], faults: Faults
) -> tuple[Iterator[Row], Columns, bool]:
    """A row a text, the columns still to be found in it, and whether we gave it its shape."""
    kind = ending(path)
    if not path.is_file():
        raise InputError(f"{path}: there is no such file.")
    if kind in _JSON_ENDINGS:
        return read_json_rows(path, options.encoding), options.columns, False
    if kind == ".spacy":
        from ..docbin import read_docbin_rows

        return read_docbin_rows(path, labelled=True, spans_key=options.spans_key), Columns(), True
    if kind not in TABLE_ENDINGS:
        endings = ", ".join([*_JSON_ENDINGS, *TABLE_ENDINGS, ".spacy"])
        raise InputError(f"{path}: spans are read from files that end in {endings}.")
    try:
        columns = options.columns
        names, rows = _table(path, options.encoding, columns, options.sheet)
    except InputError:
        if not options.names_optional:
            raise
        columns = Columns()
        names, rows = _table(path, options.encoding, columns, None)
    if not names or "technique" in map(fold, names):
        table = CorrectedTable(columns, notes, faults, scoring=options.scoring)
        # The look ahead keeps memory flat. A workbook is slow to read, and its strings are held.
        is_in_order = kind != ".xlsx" and in_order(read_table_rows(path, options.encoding, columns))
        return table.read(rows, is_in_order=is_in_order), Columns(), True
    if kind == ".parquet":  # it can hold lists of spans, as JSON does
        return rows, columns, False
    raise InputError(
        f"{path}: a table of spans needs a column 'technique', with 'text_fragment' or with "
        f"'start' and 'end'. Its columns: {listed(names)}."
    )


def _table(
    path: Path, encoding: str, columns: Columns, sheet: str | None
) -> tuple[list[str], Iterator[Row]]:
    """Its columns' names, and its rows."""
    rows = read_table_rows(path, encoding, columns, sheet)
    if ending(path) in (".csv", ".tsv"):
        rows = map(_restored, rows)
    first = list(islice(rows, 1))
    names = [name for row in first for name in row.fields]
    if names and columns != Columns():
        with located(path):
            columns.find(names)
    return names, chain(first, rows)


def _restored(row: Row) -> Row:
    return row._replace(fields={restore(name): restore(cell) for name, cell in row.fields.items()})
