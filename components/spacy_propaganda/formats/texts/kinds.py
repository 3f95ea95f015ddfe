"""Choose a file's reader by its name, and else by how it starts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ...errors import InputError
from ..rows import Columns, Row
from .documents import DOCUMENTS, SUBTITLE_ENDINGS, read_cues, read_document
from .files import COMPRESSIONS, Notify, ending, is_compressed, read_start
from .json_rows import JSONL_ENDINGS, holds_json, read_json_rows
from .plain_text import check_not_wrapped, holds_table, read_lines, read_whole
from .platforms.x_archive import is_tweets_file, read_archive_rows
from .tables import read_csv_rows, read_parquet_rows, read_xlsx_rows
from .unwrapping import Entry, as_post, unwrap

CSV_ENDINGS, JSON_ENDINGS = (".csv", ".tsv"), (".json", *JSONL_ENDINGS)
_TEXT_ENDINGS = (".txt", ".md")
_PACKABLE = (*CSV_ENDINGS, *JSON_ENDINGS, *_TEXT_ENDINGS, *SUBTITLE_ENDINGS)
_ENDINGS = tuple(dict.fromkeys([*_PACKABLE, ".xlsx", ".parquet", ".spacy", *DOCUMENTS]))
READABLE = (
    f"names must end in {', '.join(_ENDINGS)}, or be an X archive's tweets.js. "
    f"A file of text may be compressed as {', '.join(COMPRESSIONS)}; unpack any other archive."
)


@dataclass(frozen=True)
class ReadOptions:
    columns: Columns = Columns()
    encoding: str = "utf-8"
    sheet: str | None = None
    # Whether a text file holds a text a line. By default a lone file does, and one of many not.
    lines: bool | None = None


def is_readable(path: Path, *, named: bool) -> bool:
    """A file that the user `named` gets the benefit of the doubt that one in a folder does not."""
    kind = ending(path)
    if kind == ".js":
        return named or is_tweets_file(path)
    if is_compressed(path):
        return kind in (*_PACKABLE, "")  # Reddit's dumps are called RC_2024-03.zst
    return kind in _ENDINGS or (named and not kind)


def read_rows(
    path: Path, options: ReadOptions, notify: Notify, *, is_lone: bool = False
) -> Iterator[Entry] | None:
    """The records of a file that has columns or keys; None for a text file or a document."""
    kind, columns, encoding = ending(path), options.columns, options.encoding
    rows: Iterable[Row]
    if kind in DOCUMENTS:
        return None
    if kind == ".js":
        return unwrap(read_archive_rows(path, encoding), columns, notify)
    if kind == ".parquet":
        return unwrap(read_parquet_rows(path), columns, notify)
    if kind == ".spacy":
        from ..docbin import read_docbin_rows

        return ((row, columns) for row in read_docbin_rows(path, labelled=False))
    if kind == ".xlsx":
        rows = read_xlsx_rows(path, columns, options.sheet, notify)
    elif kind in JSON_ENDINGS or (kind not in CSV_ENDINGS and holds_json(path, encoding)):
        return unwrap(read_json_rows(path, encoding, in_parts=True), columns, notify)
    elif kind in CSV_ENDINGS or _is_table(path, options, is_lone):
        rows = read_csv_rows(path, encoding, columns, notify)
    else:
        return None
    return (as_post(row, columns, notify) for row in rows)


def read_texts(
    path: Path, name: str, options: ReadOptions, notify: Notify, *, is_lone: bool
) -> Iterator[Row]:
    """A text file or a document. Its `name` is its id, or starts the ids of its lines."""
    kind, encoding, prefix = ending(path), options.encoding, "" if is_lone else f"{name}:"
    if options.columns != Columns():
        if is_lone:
            raise InputError(_lacks_columns(path, options))
        notify("Text files and documents have no columns, so all of their text is read.")
    if kind in SUBTITLE_ENDINGS and options.lines:
        return read_cues(path, encoding, prefix)
    if kind in DOCUMENTS:
        return read_document(path, encoding, name, notify)
    if options.lines is None and is_lone:
        check_not_wrapped(path, read_start(path, encoding))
    if options.lines or (options.lines is None and is_lone):
        return read_lines(path, encoding, prefix)
    return read_whole(path, encoding, name)


def _is_table(path: Path, options: ReadOptions, is_lone: bool) -> bool:
    if options.lines is not None and options.columns == Columns():
        return False
    return holds_table(read_start(path, options.encoding), options.columns, is_lone=is_lone)


def _lacks_columns(path: Path, options: ReadOptions) -> str:
    if ending(path) in DOCUMENTS:
        return f"{path}: a document has no columns. Leave out --text-column and --id-column."
    first = read_start(path, options.encoding, 200).strip().partition("\n")[0].strip()
    return (
        f"{path}: you named a column, but it has no header with that name and a column of texts. "
        f"Its first line is {first!r}."
    )
