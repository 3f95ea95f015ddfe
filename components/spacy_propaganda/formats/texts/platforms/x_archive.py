"""An X account's archive. Its tweets.js lacks the author's name and the ends of long posts."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from ...rows import Row
from ..json_rows import read_json_rows
from .posts import Fields, nested, unescaped
from .x import tweet_date

_TWEETS_FILE = re.compile(r"(deleted-|community-)?tweets?(-part\d+)?\.js\b", re.IGNORECASE)
_CUT_OFF = re.compile(r"…( https://t\.co/\w+)*$")
_LONG_POST = 250  # characters; a shorter tweet that ends in … was written so
_SAME_START = 30  # characters


def is_tweets_file(path: Path) -> bool:
    """The archive's other scripts hold likes, private messages and settings."""
    return bool(_TWEETS_FILE.match(path.name))


def read_archive_rows(path: Path, encoding: str) -> Iterator[Row]:
    """The tweets, completed from the archive's other files where those lie beside them."""
    accounts = _beside(path, "account.js", "account", encoding)
    author = next((account.get("username") for account in accounts), None)
    notes: dict[int, list[str]] = defaultdict(list)
    for note in _beside(path, "note-tweet.js", "noteTweet", encoding):
        notes[_seconds(note.get("createdAt"))].append(str(nested(note, "core", "text")))
    for row in read_json_rows(path, encoding):
        tweet = row.fields.get("tweet", row.fields)  # archives before 2020 have no wrapper
        if not isinstance(tweet, dict) or "full_text" not in tweet:
            yield row
            continue
        tweet["author"] = author
        text = unescaped(str(tweet["full_text"]))
        if len(text) > _LONG_POST and _CUT_OFF.search(text):
            # A long post and its tweet share no id, only the time and the first words.
            posted = _seconds(tweet_date(tweet))
            near = (note for second in range(posted - 2, posted + 3) for note in notes[second])
            whole = next((note for note in near if note[:_SAME_START] in text), None)
            tweet |= {"note_tweet": {"text": whole}} if whole else {"truncated": True}
        yield row._replace(fields=tweet)


def _beside(path: Path, name: str, key: str, encoding: str) -> list[Fields]:
    other = path.with_name(name)
    rows = read_json_rows(other, encoding) if other.is_file() else []
    return [row.fields[key] for row in rows if isinstance(row.fields.get(key), dict)]


def _seconds(date: Any) -> int:
    try:
        return int(datetime.fromisoformat(str(date)).timestamp())
    except ValueError:
        return 0
