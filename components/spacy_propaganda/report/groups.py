"""What `--group-by` reads from a record."""

from datetime import datetime

from ..errors import InputError
from ..formats.rows import fold, listed
from ..records import Record

PERIODS = {"year": "%Y", "month": "%Y-%m", "day": "%Y-%m-%d"}


class Grouping:
    """A column in any letter case, or a period of a date column, as in `posted:month`."""

    def __init__(self, name: str) -> None:
        self.name = name
        column, _, period = name.rpartition(":")
        self.period = PERIODS.get(period.lower()) if column else None
        self.column = column if self.period else name
        self.values: dict[str, int] = {}
        self._columns_seen: dict[str, None] = {}

    def index(self, record: Record) -> int:
        """The place of the record's group in `values`."""
        self._columns_seen |= dict.fromkeys(record.extra)
        column = self._find(list(record.extra))
        cell = None if column is None else record.extra[column]
        value = "" if cell is None else str(cell).strip()
        if value and self.period:
            try:
                value = datetime.fromisoformat(value).strftime(self.period)
            except ValueError:
                raise InputError(
                    f"record {record.id}: cannot group by '{self.name}', because {value[:40]!r} "
                    "is not a date like 2024-03-31."
                ) from None
        return self.values.setdefault(value, len(self.values))

    def check_found(self) -> None:
        if self._find(list(self._columns_seen)) is None:
            raise InputError(
                f"No column '{self.column}' to group by. Besides id and text, the results have: "
                f"{listed(list(self._columns_seen))}. "
                "For dates, write COLUMN:year, COLUMN:month or COLUMN:day."
            )

    def _find(self, columns: list[str]) -> str | None:
        if self.column in columns:
            return self.column
        return next((name for name in columns if fold(name) == fold(self.column)), None)
