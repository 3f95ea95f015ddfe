"""Dates as platforms and spreadsheets write them, and the periods that they fall in."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from dateutil import parser

from ..errors import InputError

_TIME = re.compile(r"(?<![\d:])\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?")
_FULL_YEAR = re.compile(r"\d{4}")
_NUMBER = re.compile(r"(\d+)(\.\d+)?")
_YEAR_LAST = re.compile(r"(?<![\d./-])(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
# Unix times by their number of digits: seconds, then milli-, micro- and nanoseconds.
_TICKS_A_SECOND = {9: 1, 10: 1, 12: 10**3, 13: 10**3, 16: 10**6, 19: 10**9}
_COMPACT = re.compile(r"\d{4}|(19|20)\d{6}(\d{4}|\d{6})?")  # 2023, 20231218, 20231218232000
_YEARS = range(1000, 2200)  # outside these lie the stand-ins for "unknown", such as 0001-01-01


class Day(NamedTuple):
    """A date, and how much of it was written: 1 is the year alone, 2 the month too, 3 all."""

    date: date
    parts: int


class Period(NamedTuple):
    parts: int  # how much of a date it needs
    start: Callable[[date], date]
    label: Callable[[date], str]


PERIODS = {
    "day": Period(3, lambda day: day, date.isoformat),
    "week": Period(3, lambda day: day - timedelta(day.weekday()), lambda day: f"{day:%G-W%V}"),
    "month": Period(2, lambda day: day.replace(day=1), lambda day: f"{day:%Y-%m}"),
    "quarter": Period(
        2,
        lambda day: date(day.year, day.month - (day.month - 1) % 3, 1),
        lambda day: f"{day.year}-Q{(day.month + 2) // 3}",
    ),
    "year": Period(1, lambda day: date(day.year, 1, 1), lambda day: str(day.year)),
}


def read_dates(cells: Sequence[str], day_first: bool | None = None) -> list[Day | None]:
    """None stands for a cell that is no date. Without `day_first`, the cells must settle it."""
    timeless = [_timeless(cell) for cell in cells]  # so that each day is parsed only once
    distinct = dict(zip(timeless, cells))
    if day_first is None:
        day_first = _is_day_first(distinct)
    days = {cell: read_date(cell, day_first) for cell in distinct}
    return [days[cell] for cell in timeless]


def read_date(cell: str, day_first: bool = False) -> Day | None:
    with suppress(ValueError, ArithmeticError):
        day = _read(cell, day_first)
        if day and day.date.year in _YEARS:
            return day
    return None


def _timeless(cell: str) -> str:
    """The day counts as written, so all that follows it can go, unless the year comes last."""
    before, *after = _TIME.split(cell, maxsplit=1)
    if not after:
        return cell
    return f"{before}01:00{'' if _FULL_YEAR.search(before) else after[0]}"


def _read(cell: str, day_first: bool) -> Day | None:
    if (number := _NUMBER.fullmatch(cell)) and not _COMPACT.fullmatch(cell):
        ticks = _TICKS_A_SECOND.get(len(number[1]))
        if ticks:
            return Day(date(1970, 1, 1) + timedelta(seconds=int(number[1]) // ticks), 3)
        if len(number[1]) == 5:  # a spreadsheet's count of days
            return Day(date(1899, 12, 30) + timedelta(days=int(number[1])), 3)
        if len(number[1]) != 4:  # else it may be 2023.12
            return None
        cell = cell.replace(".", "-")
    # dateutil fills in what is missing from a default. Two defaults tell which parts those are.
    day_first = day_first and bool(_YEAR_LAST.search(cell))  # it would turn 2023/12/01 round too
    one, other = (
        parser.parse(cell[:100], default=default, dayfirst=day_first, ignoretz=True).date()
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
    )
    if one.year != other.year:
        return None
    return Day(one, 3 if one == other else 2 if one.month == other.month else 1)


def _is_day_first(cells: dict[str, str]) -> bool:
    """`cells` leads from each cell without its time to the cell as written."""
    day_first = month_first = either = None
    for timeless, cell in cells.items():
        if (match := _YEAR_LAST.search(timeless)) and read_date(timeless):
            first, second = int(match[1]), int(match[3])
            if first > 12:
                day_first = cell
            elif second > 12:
                month_first = cell
            elif first != second:
                either = cell
    if either and bool(day_first) == bool(month_first):
        cause = (
            f"the column has both {day_first!r:.40} and {month_first!r:.40}"
            if day_first
            else "no other date of the column tells"
        )
        raise InputError(
            f"{either!r:.40} may begin with the day or with the month, and {cause}. "
            "Give --day-first or --month-first."
        )
    return bool(day_first)
