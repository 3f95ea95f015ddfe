"""Stream the records of a JSON or JSONL file."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

from ...errors import InputError
from ..rows import Row
from .files import MAX_RECORD, TOO_LONG, ending, numbered_lines, open_text, read_start

JSONL_ENDINGS = (".jsonl", ".ndjson")
_DECODER = json.JSONDecoder(parse_constant=lambda _: None)  # Python writes NaN for "missing"
_SPACE = re.compile(r"[\s\ufeff]*")
_ASSIGNMENT = re.compile(r"(\s*window\.YTD\.[\w.]+\s*=)?")  # how the files of X's archive start
_RECORDS_START = re.compile(_ASSIGNMENT.pattern + r'(\s*(\[\s*)?\{\s*"|\s*\[\s*\]\s*$)')
_OBJECT_A_LINE = re.compile(r'\s*\{.*\}[ \t]*[\r\n]+\{"')
_MOST_KEYS = 1000  # of an object that is too long to hold


class Part(dict[str, Any]):
    """Of an object too long to hold: its plain values so far, and one of the things inside it."""


def holds_json(path: Path, encoding: str) -> bool:
    """The shared task's files are JSON, although they end in .txt."""
    return bool(_RECORDS_START.match(read_start(path, encoding, 1000)))


def read_json_rows(path: Path, encoding: str, *, in_parts: bool = False) -> Iterator[Row]:
    """With `in_parts`, an object past the limit, such as a chat's history, comes as `Part`s."""
    with open_text(path, encoding) as file:
        by_line = _is_by_line(path, file.read(2**16))
        file.seek(0)
        if by_line:
            for number, line in numbered_lines(file, MAX_RECORD):
                yield _parse_line(f"{path}, line {number}", line)
            return
        values = _Values(file, in_parts)
        try:
            for value in values:
                yield _row(f"{path}, record {values.number}", value)
        except UnicodeError:
            raise
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path}, record {values.number}: {_describe(error)}") from None


def _is_by_line(path: Path, start: str) -> bool:
    """Reading by line confines a fault to its record."""
    if ending(path) in JSONL_ENDINGS:
        return not start.lstrip().startswith(("[", "{\n", "{\r"))
    return bool(_OBJECT_A_LINE.match(start))


def _parse_line(place: str, line: str) -> Row:
    if len(line) > MAX_RECORD:
        return Row(place, {}, TOO_LONG)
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


class _TooLong(json.JSONDecodeError):
    pass


class _Values:
    """The items of a list, or values that follow each other, without holding the whole file."""

    def __init__(self, file: TextIO, in_parts: bool = False) -> None:
        self.file, self.in_parts = file, in_parts
        self.buffer, self.position, self.number = "", 0, 1

    def __iter__(self) -> Iterator[Any]:
        self._peek()
        self._skip(_ASSIGNMENT)
        while self._peek():
            for _ in self._members("]") if self._take("[") else [None]:
                yield from self._parts()
                self.number += 1

    def _members(self, closer: str) -> Iterator[None]:
        """Stops before each member of the list or object just opened, for the caller to read it."""
        if self._take(closer):
            return
        yield
        while self._take(","):
            yield
        self._expect(closer, f"',' or '{closer}'")

    def _parts(self) -> Iterator[Any]:
        """The next value; or, if that is too long, values of its shape with one item each."""
        try:
            return iter([self._value()])
        except _TooLong:
            if not self.in_parts or self._peek() not in "[{":
                raise
        if self._take("["):
            return ([part] for _ in self._members("]") for part in self._parts())
        self._take("{")
        return self._object_parts()

    def _object_parts(self) -> Iterator[Part]:
        plain: dict[str, Any] = {}
        for count, _ in enumerate(self._members("}")):
            if count == _MOST_KEYS:
                raise ValueError(TOO_LONG)
            key = str(self._value())
            self._expect(":", "':'")
            for part in self._parts():
                if isinstance(part, list | dict):
                    yield Part({**plain, key: part})
                else:
                    plain[key] = part
        yield Part(plain)

    def _value(self) -> Any:
        self._peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self.buffer, self.position)
            except json.JSONDecodeError as error:
                if len(self.buffer) - self.position > MAX_RECORD:
                    raise _TooLong(f"{error.msg}, or {TOO_LONG}", error.doc, error.pos) from None
                if not self._read_more():
                    raise
                continue
            # A number at the end of the buffer may go on in the file.
            length = end - self.position
            is_open = isinstance(value, int | float) and len(self.buffer) - end < 3
            if not (is_open and self._read_more()):
                self.position += length
                return value

    def _expect(self, character: str, described: str) -> None:
        if not self._take(character):
            raise json.JSONDecodeError(f"Expecting {described}", self.buffer, self.position)

    def _skip(self, pattern: re.Pattern[str]) -> None:
        if found := pattern.match(self.buffer, self.position):
            self.position = found.end()

    def _take(self, character: str) -> bool:
        found = self._peek() == character
        self.position += found
        return found

    def _peek(self) -> str:
        while True:
            self._skip(_SPACE)
            if self.position < len(self.buffer) or not self._read_more():
                return self.buffer[self.position : self.position + 1]

    def _read_more(self) -> bool:
        rest = self.buffer[self.position :]
        more = self.file.read(max(min(len(rest), MAX_RECORD + 1 - len(rest)), 2**16))
        self.buffer, self.position = rest + more, 0
        return bool(more)
