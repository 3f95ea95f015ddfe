"""The span table, after someone has corrected it in a spreadsheet.

Its rows may have been deleted, added, edited and sorted.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from itertools import chain, count, groupby, pairwise

from ...errors import InputError
from ...records import TextSpan
from ...techniques import SPELLINGS, official_name, spelling
from ..results.span_table import CELL_SIZE, COLUMNS, SPAN_COLUMNS, other_fields
from ..rows import Columns, Row, fold
from ..semeval import checked_span, outside_error
from . import notes as note
from .counting import Place
from .fragments import find_fragment, is_quote_of
from .notes import Faults
from .table_texts import Line, whole_text
from .tasks import text_and_id

_MISSPELT = 0.88  # as difflib measures likeness


@dataclass
class _Text:
    id: str | int | None
    row: Row  # its first
    lines: list[Line] = field(default_factory=list)
    text: str = ""

    @property
    def id_cell(self) -> str:
        return "" if self.id is None else str(self.id)


class CorrectedTable:
    """Gives one row a text, in the shared task's shape."""

    def __init__(
        self, columns: Columns, notes: Counter[str], faults: Faults, *, scoring: bool
    ) -> None:
        self.columns, self.notes, self.faults = columns, notes, faults
        self.scoring = scoring
        self._numbers = self._highest_number = 0

    def read(self, rows: Iterable[Row], *, is_in_order: bool) -> Iterator[Row]:
        """A table that `is_in_order` is read a text at a time. Any other is held whole."""
        parts = (part for _, part in groupby(rows, _text_number)) if is_in_order else [rows]
        for part in parts:
            yield from self._texts(part)
        self.notes[note.DELETED] += max(self._highest_number - self._numbers, 0)

    def _texts(self, rows: Iterable[Row]) -> Iterator[Row]:
        texts, added = self._numbered(rows)
        for text in texts:
            with self.faults.caught(text.row.place):
                text.text = whole_text(text.lines, _words(text.row))
        self._add(added, texts)
        for text in texts:
            spans: dict[TextSpan, str] = {}  # with their scores; a row may now repeat another
            for line in text.lines if text.text else ():
                with self.faults.caught(line.place):
                    if span := self._span(line, text.text):
                        spans.setdefault(span, line.score if self.scoring else "")
            yield _record_row(text, spans)

    def _numbered(self, rows: Iterable[Row]) -> tuple[list[_Text], list[_Text]]:
        """The texts in their first order, and each row that has no text_number."""
        texts: dict[int, _Text] = {}
        added = []
        for row in rows:
            with self.faults.caught(row.place):
                number, new = self._parse(row)
                if number is None:
                    added.append(new)
                elif (text := texts.setdefault(number, new)) is not new:
                    if text.id_cell and new.id_cell not in ("", text.id_cell):
                        raise InputError(
                            f"text_number {number} has two ids, '{text.id}' and '{new.id}'"
                        )
                    if new.id_cell and not text.id_cell:  # the first row was typed in
                        text.id, text.row = new.id, new.row
                    text.lines += new.lines
        self._numbers += len(texts)
        self._highest_number = max(texts, default=0)
        return [texts[number] for number in sorted(texts)], added

    def _parse(self, row: Row) -> tuple[int | None, _Text]:
        if row.problem:
            raise InputError(row.problem)
        fields = {
            fold(name) if fold(name) in COLUMNS else name: "" if cell is None else cell
            for name, cell in row.fields.items()
        }
        id, text, used = text_and_id(fields, self.columns)
        cells = {name: str(fields.pop(name, "")) for name in SPAN_COLUMNS}
        number = _whole_number(str(fields.pop("text_number", "")), "text_number")
        others = {name: cell for name, cell in fields.items() if name not in used}
        line = Line(row.place, text or "", **cells)
        return number, _Text(id, Row(row.place, others), [line])

    def _add(self, added: list[_Text], texts: list[_Text]) -> None:
        """A row without a number goes to the text that its other cells tell, or starts one."""
        index: dict[tuple[str, str], list[_Text]] = defaultdict(list)

        def remember(text: _Text) -> None:
            id = text.id_cell
            for key in {(id, text.text), (id, ""), ("", text.text)}:
                index[key].append(text)

        for text in texts if added else ():
            remember(text)
        new_ids = (f"added-{n}" for n in count(1) if not index[f"added-{n}", ""])
        for new in sorted(added, key=lambda new: not new.lines[0].text):
            (line,), id = new.lines, new.id_cell
            if not (line.text or line.technique.strip() or line.text_fragment.strip()):
                continue
            if id or line.text:
                owners = index[id, line.text]
            else:
                fragment = line.text_fragment.strip().casefold()
                owners = [text for text in texts if fragment and fragment in text.text.casefold()]
            if len(owners) == 1:
                owners[0].lines.append(line)
            elif line.text and not owners:
                new.text = line.text
                new.id = next(new_ids) if new.id == "" else new.id
                texts.append(new)
                remember(new)
            else:
                self.faults.add(line.place, "cannot tell its text. Fill in its text_number")

    def _span(self, line: Line, text: str) -> TextSpan | None:
        fragment = line.text_fragment if line.text_fragment.strip() else ""
        start, end = _whole_number(line.start, "start"), _whole_number(line.end, "end")
        if not line.technique.strip():
            if fragment and start is None:
                raise InputError(f"the fragment {fragment!r:.80} has no technique")
            return None  # a text without spans, or a span whose technique was cleared
        if fragment:
            start, end = self._place(text, fragment, start, end)
        elif start is None or end is None:
            raise InputError(f"'{line.technique}' needs a text_fragment, or a start and an end")
        if not self.scoring:
            _check_spelling(line.technique)
        span = checked_span({"start": start, "end": end, "technique": line.technique})
        if span.end > len(text) + 1:
            raise outside_error(span, text)
        return span._replace(technique=official_name(span.technique))

    def _place(self, text: str, fragment: str, start: int | None, end: int | None) -> Place:
        """The fragment is what people read and edit, so it wins over the offsets."""
        if start is not None and end is not None and end <= len(text) + 1:
            words = text[start:end]
            if is_quote_of(fragment, words) or fragment == words[:CELL_SIZE]:
                return start, end
        near = None if start is None else (start, max(end or 0, start + 1))
        place = find_fragment(text, fragment, near)
        self.notes[note.PLACED] += 1
        return place


def in_order(rows: Iterable[Row]) -> bool:
    """Whether each row has a text_number, and those never fall, as when the table was written."""
    numbers = map(_text_number, rows)
    return all(number >= max(before, 1) for before, number in pairwise(chain([0], numbers)))


def _text_number(row: Row) -> int:
    """0 if it has none that is plainly written."""
    number = str(row.fields.get("text_number"))
    return int(number) if number.isdecimal() and len(number) <= 12 else 0


@lru_cache(maxsize=1024)
def _check_spelling(name: str) -> None:
    """A slip of the keyboard must not become a new label."""
    if spelling(name) not in SPELLINGS:
        for close in get_close_matches(spelling(name), SPELLINGS, 1, _MISSPELT):
            raise InputError(
                f"there is no technique '{name}'. Write '{SPELLINGS[close]}', "
                "or give your own label a name that is less like it"
            )


def _whole_number(cell: str, name: str) -> int | None:
    digits = cell.strip().removesuffix(".0")
    if digits and (not digits.isdecimal() or len(digits) > 12):
        raise InputError(f"its {name} must be a whole number, not {cell!r:.60}")
    return int(digits) if digits else None


def _words(row: Row) -> int | None:
    """In a table from before 0.3.0, such a column is the user's."""
    words = str(row.fields.get("words", ""))
    return int(words) if words.isdecimal() and "package_version" in row.fields else None


def _record_row(text: _Text, spans: dict[TextSpan, str]) -> Row:
    labels = [span._asdict() | {"score": score} for span, score in spans.items()]
    fields = other_fields(text.row.fields) | {"text": text.text, "labels": labels}
    return Row(text.row.place, fields if text.id is None else fields | {"id": text.id})
