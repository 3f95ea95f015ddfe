"""Open the user's text files."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from ...errors import InputError

MAX_TEXT = 1_000_000  # characters; spaCy's own limit
MAX_RECORD = 20 * MAX_TEXT  # a text as JSON escapes, with its spans and other columns


@contextmanager
def open_text(path: Path, encoding: str) -> Iterator[TextIO]:
    """Line ends stay as they are, since offsets count them."""
    try:
        codec = "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding
        "".encode(codec)
    except LookupError:
        raise InputError(f"There is no text encoding called '{encoding}'.") from None
    try:
        with path.open(encoding=codec, newline="") as file:
            head = file.read(200)
            if head.count("\0") > len(head) / 10:  # UTF-16 can pass for UTF-8
                raise UnicodeError
            file.seek(0)
            yield file
    except UnicodeEncodeError:
        raise
    except UnicodeError:
        raise InputError(
            f"{path}: it is not {encoding} text. Save it as UTF-8, or name its encoding, such as "
            "--encoding cp1252 (Excel's CSV) or --encoding utf-16 (Excel's Unicode text)."
        ) from None


def numbered_lines(file: TextIO, limit: int) -> Iterator[tuple[int, str]]:
    """The lines that are not blank. One past the limit is cut, though still past the limit."""
    for number, line in enumerate(iter(lambda: file.readline(limit + 2), ""), start=1):
        rest = line
        while rest and not rest.endswith(("\n", "\r")):
            rest = file.readline(limit)
        if not line.isspace():
            yield number, line.rstrip("\r\n")
