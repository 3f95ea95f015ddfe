"""Open the user's text files, compressed or not."""

import bz2
import codecs
import gzip
import io
import lzma
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from ...errors import InputError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

MAX_TEXT = 1_000_000  # characters; spaCy's own limit
MAX_RECORD = 20 * MAX_TEXT  # a text as JSON escapes, with its spans and other columns
TOO_LONG = f"it is longer than the limit of {MAX_RECORD:,} characters"

# Tells the user of something that a reader passed over or could not complete.
Notify = Callable[[str], None]

_LONG_WINDOW: dict[int, int] = {zstd.DecompressionParameter.window_log_max: 31}  # Reddit's dumps
COMPRESSIONS: dict[str, Callable[[Path], Any]] = {
    ".gz": gzip.open,
    ".zst": partial(zstd.open, options=_LONG_WINDOW),
    ".bz2": bz2.open,
    ".xz": lzma.open,
}


def unheard(message: str) -> None:
    """The `Notify` of a caller who has nobody to tell."""


def is_compressed(path: Path) -> bool:
    return path.suffix.lower() in COMPRESSIONS


def ending(path: Path) -> str:
    """What kind of file it is: .csv for both a.CSV and a.csv.gz."""
    return (Path(path.stem) if is_compressed(path) else path).suffix.lower()


@contextmanager
def open_text(path: Path, encoding: str) -> Iterator[TextIO]:
    """Line ends stay as they are, since offsets count them."""
    try:
        codec = "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding
        "".encode(codec)
    except LookupError:
        raise InputError(f"There is no text encoding called '{encoding}'.") from None
    try:
        with _open_bytes(path) as raw, io.TextIOWrapper(raw, codec, newline="") as file:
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


def read_start(path: Path, encoding: str, size: int = 2**16) -> str:
    with open_text(path, encoding) as file:
        return file.read(size)


def bounded_lines(file: TextIO, limit: int) -> Iterator[str]:
    """The lines with their ends. One past the limit is cut, though still past the limit."""
    for line in iter(partial(file.readline, limit + 2), ""):
        rest = line
        while len(line) > limit and rest and not rest.endswith(("\n", "\r")):
            rest = file.readline(limit)
        yield line


def numbered_lines(file: TextIO, limit: int) -> Iterator[tuple[int, str]]:
    """The lines that are not blank."""
    for number, line in enumerate(bounded_lines(file, limit), start=1):
        if not line.isspace():
            yield number, line.rstrip("\r\n")


@contextmanager
def _open_bytes(path: Path) -> Iterator[Any]:
    if not is_compressed(path):
        with path.open("rb") as file:
            yield file
        return
    try:
        with COMPRESSIONS[path.suffix.lower()](path) as file:
            yield file
    except (EOFError, OSError, zlib.error, lzma.LZMAError, zstd.ZstdError) as error:
        raise InputError(f"{path}: cannot unpack it: {error}") from None
