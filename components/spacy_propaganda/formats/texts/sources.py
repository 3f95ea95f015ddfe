"""The texts in the user's files and folders."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from ...errors import InputError
from ...records import Record
from ..results.reading import read_results
from ..rows import Columns, Row, fold, free_name
from ..semeval import DEFINED, KEYS, ORIGIN, UNREAD, to_fields
from .files import MAX_TEXT, Notify, ending, unheard
from .folders import Inventory
from .kinds import ReadOptions, read_rows, read_texts
from .own_files import is_span_table
from .tables import TABLE_ENDINGS
from .unwrapping import Entry

__all__ = ["BadRecord", "ReadOptions", "Source", "to_record"]

_GIVE_UP_AFTER = 100  # bad records at the start of a file
_MOST_NOTICES = 20


class BadRecord(NamedTuple):
    message: str


class Source:
    """Iterates over the records of files and folders, as often as asked."""

    def __init__(
        self, paths: Sequence[Path], options: ReadOptions | None = None, notify: Notify = unheard
    ) -> None:
        self.options = options or ReadOptions()
        self.inventory = Inventory(paths, self.options)
        self.files, self.is_lone_file = self.inventory.files, self.inventory.is_lone_file
        self._notify, self._notices = notify, set[str]()
        if self.options.sheet and ".xlsx" not in map(ending, self.files):
            raise InputError("--sheet chooses a sheet of an xlsx workbook, but none was given.")

    def __iter__(self) -> Iterator[Record | BadRecord]:
        for path, name in self.files.items():
            records = _unless_all_bad(self._records(path, name))
            try:
                yield from records
            except (InputError, OSError) as error:
                if self.is_lone_file:
                    raise
                yield BadRecord(str(error))  # one broken file must not stop a folder

    def _records(self, path: Path, name: str) -> Iterator[Record | BadRecord]:
        prefix = "" if self.is_lone_file else f"{name}:"
        folders = self.inventory.folder_columns(path)
        for number, (row, columns) in enumerate(self._entries(path, name), start=1):
            record = to_record(row, columns, f"{prefix}{number}")
            if folders and isinstance(record, Record):
                record.extra = _renamed(record.extra, list(folders)) | folders
            yield record

    def _entries(self, path: Path, name: str) -> Iterator[Entry]:
        entries = read_rows(path, self.options, self._notify_once, is_lone=self.is_lone_file)
        if entries is None:
            rows = read_texts(
                path, name, self.options, self._notify_once, is_lone=self.is_lone_file
            )
            return ((row, Columns()) for row in rows)
        first = next(entries, None)
        if first and is_span_table(first[0].fields) and ending(path) in TABLE_ENDINGS:
            results = read_results(path, encoding=self.options.encoding)  # a row is only a span
            return ((Row(str(path), to_fields(x)), self.options.columns) for x in results)
        return chain([first] if first else [], entries)

    def _notify_once(self, message: str) -> None:
        if message in self._notices or len(self._notices) > _MOST_NOTICES:
            return
        self._notices.add(message)
        is_last = len(self._notices) > _MOST_NOTICES
        self._notify("Further notices like these are not shown." if is_last else message)


def to_record(row: Row, columns: Columns, default_id: str) -> Record | BadRecord:
    try:
        if row.problem:
            raise InputError(row.problem)
        text, id, used = columns.pick(row.fields)
        if len(text) > MAX_TEXT:
            raise InputError(f"its text is longer than the limit of {MAX_TEXT:,} characters")
    except InputError as error:
        return BadRecord(f"{row.place}: {error}")
    extra = dict(row.fields)
    # What an earlier run found gives way to what this one finds.
    is_result = _are_spans(extra.get("labels"))
    for name in (*used, "labels", ORIGIN, UNREAD, DEFINED) if is_result else used:
        extra.pop(name, None)
    extra = _renamed(extra, (*KEYS, DEFINED), row.fields)
    return Record(default_id if id is None else id, text, extra=extra)


def _renamed(
    fields: dict[str, Any], ours: Sequence[str], taken: Iterable[str] = ()
) -> dict[str, Any]:
    """The user's columns, under names that do not clash with ours."""
    if set(ours).isdisjoint(map(fold, fields)):
        return fields
    renamed: dict[str, Any] = {}
    for name, value in fields.items():
        if fold(name) in ours:
            name = free_name(fold(name), [*ours, *taken, *fields, *renamed])
        renamed[name] = value
    return renamed


def _are_spans(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(x, dict) and "technique" in x for x in value)


def _unless_all_bad(records: Iterator[Record | BadRecord]) -> Iterator[Record | BadRecord]:
    """A wrong column name deserves one message, not one for each record."""
    bad: list[BadRecord] = []
    for record in records:
        if isinstance(record, Record):
            yield from chain(bad, [record], records)
            return
        bad.append(record)
        if len(bad) == _GIVE_UP_AFTER:
            raise InputError(
                f"{bad[0].message.rstrip('.')}. "
                f"The file was given up, as its first {_GIVE_UP_AFTER} records are all bad."
            )
    if bad:
        more = f" The file's other {len(bad) - 1} records are bad too." if len(bad) > 1 else ""
        raise InputError(bad[0].message.rstrip(".") + "." + more)
