"""What `--group-by` reads from a record."""

import re
from contextlib import suppress
from datetime import date
from typing import Any, NamedTuple

from ..errors import InputError
from ..formats.rows import MISSING, dotted_names, fold, listed, located, lookup
from ..records import Record
from .dates import PERIODS, Day, read_dates

# A column with no period given is taken for dates only if its cells have a year like these.
_YEAR = re.compile(r"(?<!\d)(1[5-9]|20)\d\d(?!\d)")
_MOST_PERIODS = 120  # that a trend gets when the user names no period
_NAMES_OFFERED = 200


class Groups(NamedTuple):
    name: str
    labels: list[str]  # "" is the group of the texts without a value, or without a date
    members: list[int]  # for each text, its place in `labels`
    period: str | None = None
    starts: list[date | None] | None = None  # of each period
    note: str | None = None


class Grouping:
    """A column in any letter case, or a period of a date column, as in `posted:month`."""

    def __init__(self, name: str, day_first: bool | None = None) -> None:
        column, _, period = name.rpartition(":")
        self.period = period.lower() if column and period.lower() in PERIODS else None
        self.column = column if self.period else name
        self._day_first = day_first
        self._cells: dict[str, int] = {}
        self._members: list[int] = []
        self._is_found = False
        self._names_seen: dict[str, None] = {}

    def add(self, record: Record) -> None:
        cell = lookup(record.extra, self.column)
        if cell is MISSING and fold(self.column) == "id":
            cell = record.id
        if cell is MISSING:  # a span table has renamed a column such as Reddit's `score`
            cell = record.extra.get(f"input_{fold(self.column)}", MISSING)
        self._is_found |= cell is not MISSING
        if not self._is_found and len(self._names_seen) < _NAMES_OFFERED:
            self._names_seen |= dict.fromkeys(dotted_names(record.extra))
        self._members.append(self._cells.setdefault(_written(cell), len(self._cells)))

    def groups(self) -> Groups:
        """Call it once all records are added: only a whole column tells how to read its dates."""
        if not self._is_found:
            raise InputError(
                f"No column '{self.column}' to group by. Besides id and text, the results have: "
                f"{listed(list(self._names_seen))}. "
                "For dates, write COLUMN:year, COLUMN:month or COLUMN:day."
            )
        cells = list(self._cells)
        if self.period:
            # The order of day and month makes no difference to the year.
            day_first = bool(self._day_first) if self.period == "year" else self._day_first
            with located(f"Cannot group by '{self.column}:{self.period}'"):
                return self._periods(cells, read_dates(cells, day_first), self.period)
        if fold(self.column) != "id" and _look_like_dates(cells):
            with suppress(InputError):  # if their order is open, each is still a group
                days = read_dates(cells, self._day_first)
                return self._periods(cells, days, _fitting_period([day for day in days if day]))
        return Groups(self.column, cells, self._members)

    def _periods(self, cells: list[str], days: list[Day | None], name: str) -> Groups:
        period = PERIODS[name]
        starts = [
            period.start(day.date) if day and day.parts >= period.parts else None for day in days
        ]
        unread = next((cell for cell, start in zip(cells, starts) if cell and not start), None)
        if unread and not any(starts):
            raise InputError(f"none of its values, such as {unread!r:.40}, tells the {name}.")
        places = {start: i for i, start in enumerate(sorted(set(starts), key=_undated_last))}
        members = [places[starts[member]] for member in self._members]
        note = None
        if None in places:
            example = f", such as the one with {unread!r:.40}" if unread else ""
            note = (
                f"'{self.column}' gives no {name} for {members.count(places[None]):,} of the "
                f"{len(members):,} texts{example}. Undated texts count everywhere but in the trend."
            )
        labels = [period.label(start) if start else "" for start in places]
        return Groups(self.column, labels, members, name, list(places), note)


def _written(cell: Any) -> str:
    if cell is MISSING or cell is None:
        return ""
    # A data frame writes the years of a column with gaps as 2023.0.
    return re.sub(r"\A(\d+)\.0\Z", r"\1", str(cell).strip())


def _undated_last(start: date | None) -> date:
    return start or date.max


def _look_like_dates(cells: list[str]) -> bool:
    """Whether nine in ten of the first values are dates. The others may be "n/a" or the like."""
    first = [cell for cell in cells[:200] if cell]
    dates = [
        day for day in read_dates([cell for cell in first if _YEAR.search(cell)], False) if day
    ]
    return bool(dates) and len(dates) >= 0.9 * len(first)


def _fitting_period(days: list[Day]) -> str:
    """The shortest period that every date tells, and that does not crowd the trend."""
    parts, dates = min(day.parts for day in days), {day.date for day in days}
    for name, period in PERIODS.items():
        if period.parts <= parts and len(set(map(period.start, dates))) <= _MOST_PERIODS:
            return name
    return "year"
