"""Reddit's comments and submissions, as its dumps have them."""

from datetime import UTC, datetime
from typing import Any

from ...rows import Columns
from .posts import Fields, Post, unescaped, with_byline

_COMMENT, _SUBMISSION = Columns("body"), Columns(("title", "selftext"))


def reddit_post(fields: Fields) -> Post | None:
    if "text" in fields:
        return None
    if "selftext" in fields and "title" in fields and not fields.get("body"):
        columns = _SUBMISSION
    elif "body" in fields and "subreddit" in fields:
        columns = _COMMENT
    else:
        return None
    fields = with_byline(fields, fields.get("author"), _date(fields.get("created_utc")))
    return Post(fields | {name: unescaped(fields[name]) for name in columns.texts}, columns)


def _date(seconds: Any) -> str | None:
    try:
        return datetime.fromtimestamp(float(seconds), UTC).isoformat()  # old dumps have a string
    except (TypeError, ValueError, OverflowError, OSError):
        return None
