"""Split CSV and TSV files into cells, so that a stray quote costs one row at most."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TextIO

from ...errors import InputError
from ..rows import Columns
from .files import MAX_RECORD, TOO_LONG, bounded_lines
from .headers import HEADER_WITHIN, NUMBER_OR_DATE, Line, header_index

_ONE_COLUMN = "\x1f"  # a separator that no text has, so that commas stay in the text
_SEPARATORS = (_ONE_COLUMN, ",", ";", "\t", "|")
_MOST_REREADS = 100  # of each line, on average, so that time stays linear
_NAME = re.compile(r"\S{0,30}( \S{1,20}){0,2}")  # such as an author's, or a category
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3} )")  # as in "1,000 people"


class Dialect(NamedTuple):
    separator: str
    width: int = 0  # of the header
    is_padded: bool = False  # a space follows each separator
    quotes_all: bool = False  # then no quote is a stray one
    has_bare_quotes: bool = False  # as in a TSV file that no spreadsheet wrote


def table_head(sample: str, columns: Columns) -> tuple[Dialect, list[Line]]:
    """The separator is the one that gives the widest header. `csv.Sniffer` is misled by prose."""
    csv.field_size_limit(MAX_RECORD)
    lines = io.StringIO(sample, newline="").readlines()

    def try_separator(separator: str) -> tuple[bool, int, Dialect, list[Line]]:
        head = list(islice(_Parser(lines, Dialect(separator)), HEADER_WITHIN))
        index = header_index(head, columns)
        if index is None:
            width = max((len(line.filled) for line in head[:3]), default=0)
            return False, width, Dialect(separator), head
        header, others = head[index], head[index].cells[1:]
        is_padded = bool(others) and all(name[:1] == " " for name in others)
        quotes_all = lines[header.number - 1].startswith('"')
        dialect = Dialect(separator, len(header.cells), is_padded, quotes_all)
        return True, len(header.filled), dialect, head

    return max(map(try_separator, _SEPARATORS), key=lambda trial: trial[:2])[2:]


def delimited_lines(file: TextIO, columns: Columns) -> Iterator[Line]:
    dialect, _ = table_head(file.read(2**16), columns)
    file.seek(0)
    if dialect.separator == "\t" and not dialect.quotes_all:
        is_bare = any(line.problem for line in _Parser(bounded_lines(file, MAX_RECORD), dialect))
        dialect = dialect._replace(has_bare_quotes=is_bare)
        file.seek(0)
    return iter(_Parser(bounded_lines(file, MAX_RECORD), dialect))


class _Parser:
    """Python's CSV reader, which goes back to the next line when a quote has led it astray."""

    def __init__(self, lines: Iterable[str], dialect: Dialect) -> None:
        self.source, self.dialect = iter(lines), dialect
        self.taken: list[str] = []  # the lines of the row that is being read
        self.returned: deque[str] = deque()
        self.rereads = 0

    def __iter__(self) -> Iterator[Line]:
        number, reader = 1, self._reader()
        broken: str | None = None  # the first line of a row that may go on in the next ones
        while True:
            self.taken.clear()
            try:
                cells, problem = next(reader), ""
            except StopIteration:
                return
            except csv.Error as error:
                cells, problem = [], f"not valid CSV, check its quotes: {error}"
            first = self.taken[0]
            if len(self.taken) > 1 and not problem and self._has_swallowed_rows(cells):
                problem = "it opens a quote that only a later row closes"
            if len(first) > MAX_RECORD:
                problem = TOO_LONG
            elif self.dialect.has_bare_quotes and self._is_bare(first, problem):
                cells, problem = first.rstrip("\r\n").split("\t"), ""
                reader = self._go_back(number)
            if problem:
                reader, broken = self._go_back(number), broken or first
                yield Line(number, f"line {number}", [], problem)
            elif any(map(str.strip, cells)):
                if broken and not self._starts_like(first, broken):
                    problem = "it seems to continue the broken row above it"
                else:
                    broken = None
                yield Line(number, f"line {number}", [] if problem else cells, problem)
            number += len(self.taken)

    def _reader(self) -> Iterator[list[str]]:
        separator, is_padded = self.dialect.separator, self.dialect.is_padded
        # Trials of a separator, which know no width yet, must forgive what a right one would mend.
        is_strict = bool(self.dialect.width)
        return csv.reader(
            self._lines(), delimiter=separator, skipinitialspace=is_padded, strict=is_strict
        )

    def _lines(self) -> Iterator[str]:
        while line := self.returned.popleft() if self.returned else next(self.source, ""):
            self.taken.append(line)
            yield line

    def _go_back(self, number: int) -> Iterator[list[str]]:
        """Keep only the first line of this row."""
        self.rereads += len(self.taken) - 1
        if self.rereads > _MOST_REREADS * (number + len(self.taken) + len(self.returned)):
            raise InputError(f"its quotes are broken in too many rows, up to line {number}.")
        self.returned.extendleft(reversed(self.taken[1:]))
        del self.taken[1:]
        return self._reader()

    def _is_bare(self, line: str, problem: str) -> bool:
        """Whether the quotes of this TSV line are part of its texts."""
        if line.count("\t") + 1 != self.dialect.width:
            return False
        return bool(problem) or (len(self.taken) == 1 and '"' in line and '""' not in line)

    def _has_swallowed_rows(self, cells: Sequence[str]) -> bool:
        """Two stray quotes are valid CSV. The lines between them give it away, as they are rows.

        A well-quoted text must never be taken for rows, so each sign is asked for.
        """
        width, is_tsv = self.dialect.width, self.dialect.separator == "\t"
        if width < 2 or self.dialect.quotes_all or '""' in self.taken[0]:
            return False
        first, *others = [self._split(line) for line in self.taken if not line.isspace()]
        if len(first) != width:
            return False
        text = next((at for at, cell in enumerate(first) if cell.lstrip().startswith('"')), 0)
        numbers = _numbers(first)

        def is_row(row: list[str]) -> bool:
            if len(row) != width or text in _numbers(row) or not row[text].strip():
                return False
            if numbers:
                return bool(numbers & _numbers(row))
            return is_tsv or all(_NAME.fullmatch(x.strip()) for x in row[:text] + row[text + 1 :])

        rows = sum(map(is_row, others))
        # One careless comma is enough for a text to look like a row of two columns.
        is_telling = numbers or is_tsv or width > 2 or rows > 1 or len(cells) != width
        return bool(is_telling) and is_row(first) and rows > len(others) / 2

    def _starts_like(self, line: str, row: str) -> bool:
        """Whether the line has the cells that the row has before its quote, and its numbers."""
        start, cells = self._split(row.partition('"')[0]), self._split(line.replace('"', ""))
        numbers = _numbers(start)
        return len(cells) >= len(start) and (not numbers or bool(numbers & _numbers(cells)))

    def _split(self, line: str) -> list[str]:
        """The cells, if quotes meant nothing. In prose, a space follows a comma or semicolon."""
        separator = self.dialect.separator
        if separator != "\t" and not self.dialect.is_padded:
            line = line.rstrip("\r\n").replace(f"{separator} ", " ")
        return _THOUSANDS.sub("", line).split(separator)


def _numbers(cells: Sequence[str]) -> set[int]:
    return {at for at, cell in enumerate(cells) if NUMBER_OR_DATE.fullmatch(cell.strip())}
