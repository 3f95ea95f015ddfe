"""What every reader yields: named fields, and where they stand in the file."""

import datetime
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from ..errors import InputError

_TEXT_NAMES = (
    *("full_text", "tweet", "tweet_text", "post", "post_text", "content", "body", "message"),
    *("comment", "article", "sentence", "caption"),
)
_ID_NAMES = ("id_str", "tweet_id", "post_id", "message_id", "article_id", "doc_id", "text_id")


class Row(NamedTuple):
    place: str  # the file, and the line or record
    fields: dict[str, Any]
    problem: str = ""  # why it could not be read


@dataclass(frozen=True)
class Columns:
    """The names that the user gave for the text and id columns, if any."""

    text: str | None = None
    id: str | None = None

    def could_hold_text(self, name: str) -> bool:
        return fold(name) in ([fold(self.text)] if self.text else ["text", *_TEXT_NAMES])

    def find(self, names: Iterable[str]) -> tuple[str, str | None]:
        """Which of these names are those of the text and the id."""
        return _find_both(self, tuple(names))


@lru_cache(maxsize=1024)
def fold(name: str) -> str:
    """A column's name, whatever its letter case and spacing."""
    return "_".join(name.casefold().replace("-", " ").split())


def free_name(name: str, taken: Iterable[str]) -> str:
    """A name for one of the user's columns that does not clash with ours."""
    taken = set(taken)
    while name in taken:
        name = f"input_{name}"
    return name


def plain(value: Any) -> Any:
    """A cell's value as JSON can hold it."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat().removesuffix("T00:00:00")
    return str(value)


def checked_id(value: Any) -> str | int:
    if isinstance(value, float):
        return int(value) if value.is_integer() else str(value)
    if isinstance(value, bool | list | dict):
        raise InputError(f"its id must be a string or a number, not {value!r:.60}")
    return "" if value is None else value


def checked_text(value: Any) -> str:
    if not isinstance(value, str):
        raise InputError(f"its text must be a string, not {value!r:.60}")
    try:
        value.encode()
    except UnicodeEncodeError as error:
        raise InputError(f"its text has half a surrogate pair at offset {error.start}") from None
    return value


@contextmanager
def located(place: object) -> Iterator[None]:
    """Say where an `InputError` arose."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def listed(names: Sequence[object], most: int = 30) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return (", ".join(f"'{name!s:.60}'" for name in names[:most]) or "none") + more


@lru_cache(maxsize=256)
def _find_both(columns: Columns, names: tuple[str, ...]) -> tuple[str, str | None]:
    text = _find(names, "text", columns.text, _TEXT_NAMES)
    if text is None:
        raise _cannot_tell("text", names)
    return text, _find(names, "id", columns.id, _ID_NAMES)


def _find(names: Sequence[str], role: str, given: str | None, usual: Sequence[str]) -> str | None:
    if given in names:
        return given
    for wanted in [[fold(given)]] if given else [[role], usual]:
        found = [name for name in names if fold(name) in wanted]
        if len(found) > 1:
            raise _cannot_tell(role, names)
        if found:
            return found[0]
    if given:
        raise InputError(f"it has no column '{given}'. Its columns: {listed(names)}.")
    return None


def _cannot_tell(role: str, names: Sequence[str]) -> InputError:
    return InputError(
        f"cannot tell which column holds the {role}. Its columns: {listed(names)}. "
        f"Call one '{role}', or give detect --{role}-column."
    )
