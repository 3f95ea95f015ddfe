"""Where a command's texts come from: files, folders, standard input or --text."""

import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path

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
        paths = [Path(stack.enter_context(tempfile.TemporaryDirectory()), "stdin")]
        with paths[0].open("wb") as file:
            shutil.copyfileobj(sys.stdin.buffer, file)
    source = Source(paths, options)
    if others := source.passed_over:
        names = listed([path.name for path in others], 3)
        say(f"Passed over {counted(len(others), 'file')} of other kinds: {names}.")
    return source
