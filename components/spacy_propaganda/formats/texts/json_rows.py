"""Stream the records of a JSON or JSONL file."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

from ...errors import InputError
from ..rows import Row
from .files import MAX_RECORD, numbered_lines, open_text

JSONL_ENDINGS = (".jsonl", ".ndjson")
_DECODER = json.JSONDecoder(parse_constant=lambda _: None)  # Python writes NaN for "missing"
_SPACE = re.compile(r"\s*")
_RECORDS_START = re.compile(r'\s*(\[\s*)?\{\s*"|\s*\[\s*\]\s*$')


def holds_json(path: Path, encoding: str) -> bool:
    """The shared task's files are JSON, although they end in .txt."""
    with open_text(path, encoding) as file:
        return bool(_RECORDS_START.match(file.read(1000)))


def read_json_rows(path: Path, encoding: str) -> Iterator[Row]:
    with open_text(path, encoding) as file:
        is_list = file.read(1000).lstrip().startswith("[")
        file.seek(0)
        if path.suffix.lower() in JSONL_ENDINGS and not is_list:
            for number, line in numbered_lines(file, MAX_RECORD):
                yield _parse_line(f"{path}, line {number}", line)
            return
        number = 1
        try:
            for value in _Values(file):
                yield _row(f"{path}, record {number}", value)
                number += 1
        except UnicodeError:
            raise
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path}, record {number}: {_describe(error)}") from None


def _parse_line(place: str, line: str) -> Row:
    if len(line) > MAX_RECORD:
        return Row(place, {}, f"it is longer than the limit of {MAX_RECORD:,} characters")
    try:
        return _row(place, _DECODER.decode(line.removeprefix("\ufeff")))
    except (ValueError, RecursionError) as error:
        return Row(place, {}, _describe(error))


def _row(place: str, value: Any) -> Row:
    if isinstance(value, dict):
        return Row(place, value)
    return Row(place, {}, f'expected an object such as {{"text": "..."}}, not {value!r:.60}')


def _describe(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        near = error.doc[max(error.pos - 20, 0) : error.pos + 20]
        return f"not valid JSON near {near!r}: {error.msg.removesuffix(' at')}"
    return f"not valid JSON: {error}"


class _Values:
    """The items of a list, or values that follow each other, without holding the whole file."""

    def __init__(self, file: TextIO) -> None:
        self.file, self.buffer, self.position = file, "", 0

    def __iter__(self) -> Iterator[Any]:
        while self._peek():
            if not self._take("["):
                yield self._value()
            elif not self._take("]"):
                yield self._value()
                while self._take(","):
                    yield self._value()
                if not self._take("]"):
                    raise json.JSONDecodeError("Expecting ',' or ']'", self.buffer, self.position)

    def _value(self) -> Any:
        self._peek()
        while True:
            try:
                value, self.position = _DECODER.raw_decode(self.buffer, self.position)
                return value
            except json.JSONDecodeError as error:
                if len(self.buffer) - self.position > MAX_RECORD:
                    error.msg += f", or the record is longer than {MAX_RECORD:,} characters"
                    raise
                if not self._read_more():
                    raise

    def _take(self, character: str) -> bool:
        found = self._peek() == character
        self.position += found
        return found

    def _peek(self) -> str:
        while True:
            if space := _SPACE.match(self.buffer, self.position):
                self.position = space.end()
            if self.position < len(self.buffer) or not self._read_more():
                return self.buffer[self.position : self.position + 1]

    def _read_more(self) -> bool:
        rest = self.buffer[self.position :]
        more = self.file.read(max(len(rest), 2**16))
        self.buffer, self.position = rest + more, 0
        return bool(more)
