"""What every reader yields: named fields, and where they stand in the file."""

import datetime
import json
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from ..errors import InputError

_TEXT_NAMES = (
    *("full_text", "tweet", "tweet_text", "post", "post_text", "content", "body", "message"),
    *("comment", "article", "sentence", "caption"),
)
_ID_NAMES = ("tweet_id", "post_id", "message_id", "article_id", "doc_id", "text_id")
# The names to look for, best first. Tools round a tweet's `id`, but not its `id_str`.
_USUAL: dict[str, Sequence[Sequence[str]]] = {
    "text": (["text"], _TEXT_NAMES, ["selftext", "paragraph"]),
    "id": (["id_str"], ["id"], _ID_NAMES, ["paragraph_id"]),
}
_ANY_USUAL = {role: {name for names in _USUAL[role] for name in names} for role in _USUAL}
_EXACT_FLOATS = 2**53
MISSING: Any = object()


class Row(NamedTuple):
    place: str  # the file, and the line or record
    fields: dict[str, Any]
    problem: str = ""  # why it could not be read


class _Binary(str):
    """Bytes that are not UTF-8, as hexadecimal digits."""


@dataclass(frozen=True)
class Columns:
    """The names that the user gave for the text and id columns, if any.

    Several text columns are joined. A name with dots leads into nested fields.
    """

    text: str | tuple[str, ...] | None = None
    id: str | None = None

    @property
    def texts(self) -> tuple[str, ...]:
        return (self.text,) if isinstance(self.text, str) else self.text or ()

    def could_hold_text(self, name: str) -> bool:
        if self.text:
            return any(f"{fold(text)}.".startswith(f"{fold(name)}.") for text in self.texts)
        return fold(name) in _ANY_USUAL["text"]

    def could_hold_id(self, name: str) -> bool:
        return fold(name) == fold(self.id) if self.id else fold(name) in _ANY_USUAL["id"]

    def find(self, names: Iterable[str]) -> tuple[tuple[str, ...], str | None]:
        """Which of these names are those of the texts and the id. A nested name stays as given."""
        return _find_both(self, tuple(names))

    def pick(self, fields: Mapping[str, Any]) -> tuple[str, str | int | None, tuple[str, ...]]:
        """The text, the id if there is one, and the names of the fields that gave them."""
        try:
            text_names, id_name = self.find(fields)
        except InputError:
            self.find(dotted_names(fields))  # the same error, but it offers the nested fields too
            raise
        parts = [_value(fields, name) for name in text_names]
        if len(parts) > 1:
            parts = [part for part in parts if part is not None and part != ""]
        text = "\n\n".join(map(checked_text, parts))
        if id_name is None:
            return text, None, text_names
        return text, checked_id(_value(fields, id_name)), (*text_names, id_name)


@lru_cache(maxsize=1024)
def fold(name: str) -> str:
    """A column's name, whatever its letter case and spacing."""
    return "_".join(name.casefold().replace("-", " ").split())


def lookup(value: Any, name: str) -> Any:
    """The field with this name in any letter case, or `MISSING`.

    Dots lead into objects and lists, as in `user.name` or `urls.0`, also where a table's cell
    holds them as JSON.
    """
    value = unpacked(value)
    if isinstance(value, list):
        value = {str(index): item for index, item in enumerate(value)}
    if not isinstance(value, Mapping):
        return MISSING
    if name in value:
        return value[name]
    head, _, rest = name.partition(".")
    if head in value and (found := lookup(value[head], rest)) is not MISSING:
        return found
    for key, item in value.items():
        if fold(key) == fold(name):
            return item
        rest = fold(name).removeprefix(f"{fold(key)}.")
        if rest != fold(name) and (found := lookup(item, rest)) is not MISSING:
            return found
    return MISSING


def unpacked(cell: Any) -> Any:
    """The object or list that a table's cell holds as JSON. Any other value stays as it is."""
    if isinstance(cell, str) and cell.startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            return json.loads(cell)
    return cell


def dotted_names(fields: Mapping[str, Any], depth: int = 4) -> list[str]:
    """The names that a message can offer: the plain fields, then those inside the others."""
    names, nested = [], []
    for name, value in fields.items():
        inner = value[0] if isinstance(value, list) and value else value
        if isinstance(inner, Mapping) and inner and depth:
            nested += [f"{name}.{rest}" for rest in dotted_names(inner, depth - 1)]
        else:
            names.append(name)
    return names + nested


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
    if isinstance(value, bytes):
        try:
            return value.decode()
        except UnicodeDecodeError:
            return _Binary(value.hex())
    return str(value)


def checked_id(value: Any) -> str | int:
    if isinstance(value, float):
        if abs(value) >= _EXACT_FLOATS:
            raise InputError(
                f"its id, {value}, was saved as a rounded number and has lost its last digits. "
                "Save the ids as text, or name another column with --id-column"
            )
        return int(value) if value.is_integer() else str(value)
    if isinstance(value, bool | list | dict):
        raise InputError(f"its id must be a string or a number, not {value!r:.60}")
    return "" if value is None else value


def checked_text(value: Any) -> str:
    if not isinstance(value, str):
        raise InputError(f"its text must be a string, not {value!r:.60}")
    if isinstance(value, _Binary):
        raise InputError("its text is stored as bytes that are not UTF-8")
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


def _value(fields: Mapping[str, Any], name: str) -> Any:
    value = fields[name] if name in fields else lookup(fields, name)
    if value is MISSING:
        raise _no_column(name, dotted_names(fields))
    return value


@lru_cache(maxsize=1024)
def _find_both(columns: Columns, names: tuple[str, ...]) -> tuple[tuple[str, ...], str | None]:
    texts = [_find(names, "text", given) for given in columns.texts] or [_find(names, "text", None)]
    if texts == [None]:
        raise _cannot_tell("text", names)
    return tuple(filter(None, texts)), _find(names, "id", columns.id)


def _find(names: Sequence[str], role: str, given: str | None) -> str | None:
    if given in names:
        return given
    for wanted in [[fold(given)]] if given else _USUAL[role]:
        found = [name for name in names if fold(name) in wanted]
        if len(found) > 1:
            raise _cannot_tell(role, names)
        if found:
            return found[0]
    if given and not any(fold(given).startswith(f"{fold(name)}.") for name in names):
        raise _no_column(given, names)
    return given or None


def _no_column(given: str, names: Sequence[str]) -> InputError:
    hint = " To join columns, give --text-column once for each." if "," in given else ""
    return InputError(f"it has no column '{given}'. Its columns: {listed(names)}.{hint}")


def _cannot_tell(role: str, names: Sequence[str]) -> InputError:
    return InputError(
        f"cannot tell which column holds the {role}. Its columns: {listed(names)}. "
        f"Call one '{role}', or give --{role}-column."
    )
