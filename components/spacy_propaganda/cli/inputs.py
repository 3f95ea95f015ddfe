"""Where a command's texts come from: files, folders, standard input or --text."""

import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO

from ..errors import InputError
from ..formats.rows import Columns, Row, listed
from ..formats.texts.sources import BadRecord, ReadOptions, Source, to_record
from ..records import Record
from .terminal import counted, say

STANDARD_STREAM = Path("-")


class BadRecords:
    count = 0

    def filter(self, items: Iterable[Record | BadRecord]) -> Iterator[Record]:
        for item in items:
            if isinstance(item, Record):
                yield item
            else:
                self.count += 1
                say(f"Left out {item.message}")


def given_texts(texts: list[str]) -> list[Record | BadRecord]:
    return [
        to_record(Row(f"--text {number}", {"text": text}), Columns(), str(number))
        for number, text in enumerate(texts, start=1)
    ]


def open_files(paths: list[Path] | None, options: ReadOptions, stack: ExitStack) -> Source:
    if not paths and sys.stdin.isatty():
        raise InputError('Give a file, a folder or --text "...", or pipe texts in.')
    if not paths or paths == [STANDARD_STREAM]:
        paths = [_spooled(sys.stdin.buffer, stack)]
    elif len(paths) == 1 and paths[0].is_fifo():  # as in <(unzip -p posts.zip)
        with paths[0].open("rb") as pipe:
            paths = [_spooled(pipe, stack)]
    source = Source(paths, options, say)
    for why, files in source.inventory.passed_over.items():
        noun = "folder" if all(path.is_dir() for path in files) else "file"
        say(
            f"Passed over {counted(len(files), noun)} {why}: {listed([x.name for x in files], 10)}."
        )
    return source


def _spooled(stream: BinaryIO, stack: ExitStack) -> Path:
    """Readers look at the start of a file before they read it, which a pipe does not allow."""
    path = Path(stack.enter_context(tempfile.TemporaryDirectory()), "stdin")
    with path.open("wb") as file:
        shutil.copyfileobj(stream, file)
    return path
