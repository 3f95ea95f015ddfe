"""Text files: a text a line, one text, or a table under another name."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from ...errors import InputError
from ..rows import Columns, Row, fold
from .delimited import table_head
from .files import MAX_TEXT, numbered_lines, open_text
from .headers import header_index, is_blank

_SENTENCE_END = re.compile(r"""[.!?…:]["'”’»)\]]*$""")
_WIDEST_WRAP = 130  # characters
_SAMPLE_LINES = 200
_MOST_TITLES = 3  # rows above a header


def read_whole(path: Path, encoding: str, name: str) -> Iterator[Row]:
    with open_text(path, encoding) as file:
        yield Row(str(path), {"id": name, "text": file.read(MAX_TEXT + 1)})


def read_lines(path: Path, encoding: str, id_prefix: str) -> Iterator[Row]:
    with open_text(path, encoding) as file:
        for number, line in numbered_lines(file, MAX_TEXT):
            yield Row(f"{path}, line {number}", {"id": f"{id_prefix}{number}", "text": line})


def holds_table(start: str, columns: Columns, *, is_lone: bool) -> bool:
    """Excel's "Unicode text" is a table, and so is much that is piped in.

    An article with a table in it, or with the heading "Text", is not.
    """
    if not any(map(columns.could_hold_text, _first_cells(start))):
        return False  # spares a folder of articles the trials of each separator
    dialect, head = table_head(start, columns)
    index = header_index(head, columns)
    if index is None:
        return False
    header, *rows = head[index:]
    if len(header.cells) == 1:
        return is_lone and index == 0 and (bool(columns.text) or fold(header.cells[0]) == "text")
    if columns.text and is_lone:
        return True
    is_drawn = dialect.separator == "|" and is_blank(header.cells[0])  # as in Markdown
    if is_drawn or index > _MOST_TITLES:
        return False
    if index == 0 and any(map(columns.could_hold_id, header.filled)):
        return True
    fitting = sum(len(row.cells) == dialect.width for row in rows)
    return not dialect.is_padded and fitting > len(rows) / 2  # "Like, comment, share" is no header


def check_not_wrapped(path: Path, start: str) -> None:
    """Read by line, an article with line breaks in mid-sentence would fall into fragments."""
    lines = [line.strip() for line in start.splitlines()[:_SAMPLE_LINES]]
    pairs = [(line, following) for line, following in pairwise(lines) if line and following]
    wraps = sum(
        len(line) <= _WIDEST_WRAP and following[0].islower() and not _SENTENCE_END.search(line)
        for line, following in pairs
    )
    # Posts in small letters look wrapped too, but do not start and end as sentences do.
    is_prose = start.lstrip()[:1] != start.lstrip()[:1].lower() or bool(
        re.search(r"\. [A-Z]", start)
    )
    if wraps > max(len(pairs) / 2, 1) and is_prose and any(map(_SENTENCE_END.search, lines)):
        raise InputError(
            f"{path}: its lines break off in mid-sentence, as an article's do. "
            "Give --whole to read it as one text, or --lines to read each line as a text."
        )


def _first_cells(start: str) -> list[str]:
    return [cell for cell in re.split(r'[,;\t|"\r\n]', start[:4000]) if len(cell) < 200]
