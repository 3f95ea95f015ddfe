"""Find the records in a row: it may be one, or wrap many, as an API's response does."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from ...errors import InputError
from ..rows import Columns, Row, dotted_names, fold, listed, lookup
from .files import TOO_LONG, Notify
from .json_rows import Part
from .platforms.posts import Fields, Post
from .platforms.reddit import reddit_post
from .platforms.telegram import is_service_message, telegram_messages
from .platforms.x import page_tweets, tweet_post

# A record, and where its text and id are.
Entry = tuple[Row, Columns]

# Under any other key, a list may be a record's comments, images or tokens: it has to be named.
_WRAPPER_KEYS = {
    *("data", "results", "items", "records", "rows", "hits", "response", "docs", "documents"),
    *("value", "posts", "tweets", "statuses", "messages", "articles"),
}
_STATUS = re.compile(r"ok|success\w*|no (data|results?)( found)?", re.IGNORECASE)


def unwrap(rows: Iterable[Row], columns: Columns, notify: Notify) -> Iterator[Entry]:
    for place, group in groupby(rows, lambda row: row.place):  # a long object's parts share one
        count, names = 0, None
        for row in group:
            if isinstance(row.fields, Part):
                names = (names or {}) | dict.fromkeys(dotted_names(row.fields))
            for entry in _entries(row, columns, notify, count):
                count += 1
                yield entry
        if names is not None and not count:
            hint = (
                f"If it holds many texts, name one of these with --text-column: {listed([*names])}"
            )
            yield Row(place, {}, f"{TOO_LONG}. {hint}"), columns


def as_post(row: Row, columns: Columns, notify: Notify) -> Entry:
    """A platform's record gets its whole text, author and date. The user's column names win."""
    post = _post(row.fields)
    if post is None:
        return row, columns
    if post.fields.get("truncated") is True:
        notify(
            "Some tweets are cut off, and the export lacks their ends. "
            "In a file of results, they have true in the column 'truncated'."
        )
    chosen = Columns(columns.text or post.columns.text, columns.id or post.columns.id)
    return Row(row.place, post.fields), chosen


def could_be_post(names: Iterable[str]) -> bool:
    """Whether a row with these columns may be a platform's record."""
    return _post(dict.fromkeys(names, "")) is not None


def _post(fields: Fields) -> Post | None:
    return tweet_post(fields) or reddit_post(fields)


def _entries(row: Row, columns: Columns, notify: Notify, before: int = 0) -> Iterator[Entry]:
    found = _contents(row.fields, columns, notify) if not row.problem else None
    if found is None:
        if not isinstance(row.fields, Part):
            yield as_post(row, columns, notify)
        return
    items, inner = found
    for number, item in enumerate(items, start=before + 1):
        place = f"{row.place}, item {number}"
        if isinstance(item, dict):
            yield from _entries(Row(place, item), inner, notify)
        else:
            yield Row(place, {}, f"expected an object, not {item!r:.60}"), inner


def _contents(
    fields: Fields, columns: Columns, notify: Notify
) -> tuple[Iterable[Any], Columns] | None:
    """What a wrapper holds; None if this is a record, or if it is unclear what it wraps."""
    if (tweets := page_tweets(fields)) is not None:
        return tweets, _inside(columns, "data")
    if (messages := telegram_messages(fields)) is not None:
        return _written(messages, notify), _inside(columns, "chats", "list", "messages")
    own = _text_names(fields, columns)
    if own and (columns.text or fold(own[0]) != "message"):  # an API's `message` may be its status
        return None
    lists = list(_lists(fields, columns))
    if own:
        is_status = _STATUS.fullmatch(lookup(fields, "message"))
        lists = [pair for pair in lists if is_status or _holds_texts(*pair)]
    if len(lists) == 1:
        return lists[0]
    if len(fields) == 1:
        ((key, value),) = fields.items()
        if isinstance(value, dict) and _holds_texts([value], _inside(columns, key)):
            return [value], _inside(columns, key)
    return None


def _lists(fields: Fields, columns: Columns) -> Iterator[tuple[list[Any], Columns]]:
    """The lists of records that a dotted name leads to, or else those under the usual keys."""
    named = [key for key in fields if _inside(columns, key).texts != columns.texts]
    for key in named or (key for key in fields if fold(key) in _WRAPPER_KEYS or len(fields) == 1):
        value, inner = fields[key], _inside(columns, key)
        if isinstance(value, dict):
            yield from _lists(value, inner)
        elif value == [] and (named or {"id", "text"}.isdisjoint(map(fold, fields))):
            yield value, inner
        elif isinstance(value, list) and any(isinstance(item, dict) for item in value):
            yield _with_parent(value, fields) if named else value, inner


def _with_parent(items: list[Any], fields: Fields) -> list[Any]:
    """A comment keeps the plain fields of its post."""
    parent = {key: value for key, value in fields.items() if not isinstance(value, list | dict)}
    if not parent:
        return items
    return [{"parent": parent} | item if isinstance(item, dict) else item for item in items]


def _inside(columns: Columns, *keys: str) -> Columns:
    """The same columns, as seen from within these fields."""
    if not columns.text and not columns.id:
        return columns

    def shortened(name: str) -> str:
        for key in keys:
            if fold(name[: len(key) + 1]) == fold(f"{key}."):
                name = name[len(key) + 1 :]
        return name

    return Columns(tuple(map(shortened, columns.texts)), columns.id and shortened(columns.id))


def _text_names(fields: Fields, columns: Columns) -> tuple[str, ...]:
    """The fields that hold this object's own text, if it has one."""
    try:
        names, _ = Columns(columns.text).find(fields)
    except InputError:
        return ()
    return names if any(isinstance(lookup(fields, name), str) for name in names) else ()


def _holds_texts(items: list[Any], columns: Columns) -> bool:
    return any(isinstance(item, dict) and _text_names(item, columns) for item in items)


def _written(messages: Iterable[Fields], notify: Notify) -> Iterator[Fields]:
    for message in messages:
        if is_service_message(message):
            notify("Passed over Telegram's service messages, such as those on who joined.")
        else:
            yield message
