"""The work of an unfinished run, from which it resumes."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from ..errors import InputError
from ..formats.semeval import from_fields, own_definitions, to_line, with_definitions
from ..records import Record
from .tally import Tally


class Journal:
    """Labelled records as lines of JSONL."""

    def __init__(self, file: BinaryIO) -> None:
        self.file = file
        self.tally = Tally()

    def __iter__(self) -> Iterator[bytes]:
        self.file.seek(0)
        return iter(self.file.readline, b"")

    def add(self, record: Record) -> None:
        self.file.write(to_line(record))
        self.tally.count(record)

    def resume(self, records: Iterator[Record]) -> Iterator[Record]:
        """Keep the lines that still agree with the input, and return the records left to do."""
        kept = 0
        for line, record in zip(self, records):
            done = _recall(line, record)
            if done is None:
                records = chain([record], records)
                break
            kept += len(line)
            self.tally.count(done)
        self.file.seek(kept)
        self.file.truncate()
        return records


@contextmanager
def open_journal(output: Path, fingerprint: str) -> Iterator[Journal]:
    """The journal lies beside the output until the run succeeds.

    Its name leaves out the output's ending, so a run can be finished in another format.
    """
    from filelock import FileLock, Timeout

    path = output.with_name(f"{output.stem}.{fingerprint}.partial")
    lock_path = output.with_name(f".{path.name}.lock")
    try:
        lock = FileLock(lock_path).acquire(blocking=False)
    except Timeout:
        raise InputError(f"Another run is writing {output.with_suffix('.*')}.") from None
    try:
        with lock:
            with open(path, "a+b", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                yield Journal(file)
            path.unlink()
    finally:
        lock_path.unlink(missing_ok=True)
        if path.exists() and not path.stat().st_size:
            path.unlink()


def _recall(line: bytes, record: Record) -> Record | None:
    try:
        saved = from_fields(json.loads(line))
    except ValueError:  # the run stopped in the middle of this line
        return None
    done = replace(
        record, spans=saved.spans, origin=saved.origin, unread_language=saved.unread_language
    )
    done = with_definitions(done, own_definitions(saved))
    return done if to_line(done) == line else None
