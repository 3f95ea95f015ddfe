"""The texts in the user's files and folders."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from ...errors import InputError
from ...records import Record
from ..rows import Columns, Row, fold, free_name
from ..semeval import KEYS
from .files import MAX_TEXT, numbered_lines, open_text
from .json_rows import JSONL_ENDINGS, holds_json, read_json_rows
from .tables import read_csv_rows, read_parquet_rows, read_xlsx_rows

_TEXT_ENDINGS = (".txt", ".md")
ENDINGS = (".csv", ".tsv", ".xlsx", ".parquet", ".json", *JSONL_ENDINGS, ".spacy", *_TEXT_ENDINGS)
_GIVE_UP_AFTER = 100  # bad records at the start of a file


class BadRecord(NamedTuple):
    message: str


@dataclass(frozen=True)
class ReadOptions:
    columns: Columns = Columns()
    encoding: str = "utf-8"
    sheet: str | None = None
    # Whether a text file holds a text a line. By default a lone file does, and one of many not.
    lines: bool | None = None


class Source:
    """Iterates over the records of files and folders, as often as asked."""

    def __init__(self, paths: Sequence[Path], options: ReadOptions | None = None) -> None:
        self.options = options or ReadOptions()
        self.is_lone_file = len(paths) == 1 and paths[0].is_file()
        self.files: dict[Path, str] = {}  # with the names that they have in ids
        self.passed_over: list[Path] = []
        for path in paths:
            if path.is_dir():
                self._add_folder(path, path if len(paths) == 1 else Path())
            elif not path.is_file():
                raise InputError(f"{path}: there is no such file or folder. For a text use --text.")
            elif path.suffix.lower() not in (*ENDINGS, ""):
                raise InputError(f"{path}: cannot read this kind of file: {_readable()}")
            else:
                self.files[path] = path.name if self.is_lone_file else path.as_posix()

    def __iter__(self) -> Iterator[Record | BadRecord]:
        for path, name in self.files.items():
            records = self._records(path, name)
            yield from _unless_all_bad(records) if self.is_lone_file else records

    def _add_folder(self, folder: Path, root: Path) -> None:
        count = len(self.files)
        for path in sorted(folder.rglob("*")):
            is_hidden = any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
            if is_hidden or path.is_dir():
                continue
            if path.suffix.lower() in ENDINGS and path.is_file():
                self.files[path] = (path.relative_to(root) if root.parts else path).as_posix()
            else:
                self.passed_over.append(path)
        if len(self.files) == count:
            raise InputError(f"{folder}: the folder has no file to read: {_readable()}")

    def _records(self, path: Path, name: str) -> Iterator[Record | BadRecord]:
        prefix = "" if self.is_lone_file else f"{name}:"
        try:
            rows, columns = self._rows(path), self.options.columns
            if rows is None:
                rows, columns = self._text_rows(path, name, prefix), Columns()
            for number, row in enumerate(rows, start=1):
                yield to_record(row, columns, f"{prefix}{number}")
        except InputError as error:
            if self.is_lone_file:
                raise
            yield BadRecord(str(error))  # one broken file must not stop a folder

    def _rows(self, path: Path) -> Iterator[Row] | None:
        ending, options = path.suffix.lower(), self.options
        if ending in (".csv", ".tsv"):
            return read_csv_rows(path, options.encoding, options.columns)
        if ending == ".xlsx":
            return read_xlsx_rows(path, options.columns, options.sheet)
        if ending == ".parquet":
            return read_parquet_rows(path)
        if ending == ".spacy":
            from ..docbin import read_docbin_rows

            return read_docbin_rows(path, labelled=False)
        if ending in (".json", *JSONL_ENDINGS) or holds_json(path, options.encoding):
            return read_json_rows(path, options.encoding)
        return None

    def _text_rows(self, path: Path, name: str, prefix: str) -> Iterator[Row]:
        by_line = self.is_lone_file if self.options.lines is None else self.options.lines
        with open_text(path, self.options.encoding) as file:
            if not by_line:
                yield Row(str(path), {"id": name, "text": file.read(MAX_TEXT + 1)})
                return
            for number, line in numbered_lines(file, MAX_TEXT):
                yield Row(f"{path}, line {number}", {"id": f"{prefix}{number}", "text": line})


def to_record(row: Row, columns: Columns, default_id: str) -> Record | BadRecord:
    try:
        if row.problem:
            raise InputError(row.problem)
        text, id, used = columns.pick(row.fields)
        if len(text) > MAX_TEXT:
            raise InputError(f"its text is longer than the limit of {MAX_TEXT:,} characters")
        record = Record(default_id if id is None else id, text)
    except InputError as error:
        return BadRecord(f"{row.place}: {error}")
    for name, value in row.fields.items():
        if name in used or (name == "labels" and _are_spans(value)):
            continue
        if fold(name) in KEYS:
            name = free_name(fold(name), [*KEYS, *row.fields, *record.extra])
        record.extra[name] = value
    return record


def _are_spans(value: Any) -> bool:
    """Earlier spans give way to the new ones."""
    return isinstance(value, list) and all(isinstance(x, dict) and "technique" in x for x in value)


def _unless_all_bad(records: Iterator[Record | BadRecord]) -> Iterator[Record | BadRecord]:
    """A wrong column name deserves one message, not one for each record."""
    bad: list[BadRecord] = []
    for record in records:
        if isinstance(record, Record):
            return chain(bad, [record], records)
        bad.append(record)
        if len(bad) == _GIVE_UP_AFTER:
            break
    if bad:
        raise InputError(bad[0].message)
    return records


def _readable() -> str:
    return f"names must end in {', '.join(ENDINGS)}."
