"""The span table with a type for each column, for Parquet files and data frames."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, BinaryIO

import pyarrow
import pyarrow.parquet

from .span_table import to_table

COLUMN_TYPES = {
    **dict.fromkeys(["text_number", "start", "end", "words"], pyarrow.int64()),
    **dict.fromkeys(["technique", "text_fragment", "text"], pyarrow.string()),
    **dict.fromkeys(["unread_language", "pipeline", "package_version"], pyarrow.string()),
    **dict.fromkeys(["score", "threshold"], pyarrow.float64()),
    "quoted": pyarrow.bool_(),
}
_ROW_GROUP = 10_000
_EXACT_AS_FLOAT, _INT64 = 2**53, 2**63


def write_parquet(lines: Iterable[bytes], file: BinaryIO) -> None:
    rows = to_table(lines, cell_size=None)
    header = next(rows)
    types = _types(header, rows)
    schema = pyarrow.schema(zip(map(_string, header), types))
    rows = islice(to_table(lines, cell_size=None), 1, None)
    with pyarrow.parquet.ParquetWriter(file, schema, compression="zstd") as writer:
        while group := list(islice(rows, _ROW_GROUP)):
            writer.write_table(pyarrow.table(list(map(_array, zip(*group), types)), schema=schema))


def _types(header: list[str], rows: Iterable[list[Any]]) -> list[pyarrow.DataType]:
    """The id and the user's columns may hold anything. One of mixed types becomes text."""
    unknown = [column for column, name in enumerate(header) if name not in COLUMN_TYPES]
    kinds = defaultdict(set)
    for row in rows:
        for column in unknown:
            if row[column] is not None:
                kinds[column].add(_kind(row[column]))
    return [COLUMN_TYPES.get(name) or _type(kinds[column]) for column, name in enumerate(header)]


def _kind(value: Any) -> str:
    if type(value) is int and abs(value) > _EXACT_AS_FLOAT:
        return "long" if abs(value) < _INT64 else "str"
    return type(value).__name__


def _type(kinds: set[str]) -> pyarrow.DataType:
    if kinds == {"bool"}:
        return pyarrow.bool_()
    if kinds and kinds <= {"int", "long"}:
        return pyarrow.int64()
    return pyarrow.float64() if kinds and kinds <= {"int", "float"} else pyarrow.string()


def _array(cells: Sequence[Any], kind: pyarrow.DataType) -> pyarrow.Array:
    if kind == pyarrow.string():
        cells = [None if cell is None else _string(cell) for cell in cells]
    return pyarrow.array(cells, kind)


def _string(cell: Any) -> bytes:
    return (cell if isinstance(cell, str) else json.dumps(cell)).encode(errors="backslashreplace")
