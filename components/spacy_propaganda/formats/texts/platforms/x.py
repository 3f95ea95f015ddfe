"""Tweets from X's API (v1.1 and v2), from twarc and from an account's archive."""

import re
from datetime import datetime
from typing import Any

from ...rows import Columns
from .posts import Fields, Post, nested, objects, unescaped, with_byline

_TWEET_SIGNS = [
    *({"id_str"}, {"extended_tweet"}, {"retweeted_status"}, {"truncated", "retweet_count"}),  # v1.1
    *({"extended_tweet.full_text"}, {"retweeted_status.full_text"}),  # the same, as a table
    *({"edit_history_tweet_ids"}, {"referenced_tweets"}, {"note_tweet"}),  # v2
    *({"author_id", "public_metrics"}, {"author_id", "conversation_id", "lang"}, {"__twarc"}),
]
_RETWEET = re.compile(r"RT @\w+: ")
_COLUMNS = {name: Columns(name, "id") for name in ("full_text", "text")}


class Tweet(Fields):
    """Known for a tweet by the page that held it, whatever fields were asked for."""


def tweet_post(fields: Fields) -> Post | None:
    """`truncated` is true where the export has only the start of the text."""
    name = "full_text" if fields.get("full_text") or "text" not in fields else "text"
    if not _is_tweet(fields) or not isinstance(fields.get(name), str):
        return None
    text, is_cut = _whole_text(fields)
    tweet = with_byline(fields, _author(fields), fields.get("date") or tweet_date(fields))
    tweet.update({key: unescaped(text) for key in _COLUMNS if key in fields})
    tweet["id"] = fields.get("id_str") or fields.get("id")
    if is_cut or "truncated" in fields:
        tweet["truncated"] = is_cut
    return Post(tweet, _COLUMNS["text" if "text" in fields else name])


def page_tweets(page: Fields) -> list[Fields] | None:
    """The tweets of an API v2 response, each with its author and the tweets it refers to."""
    if "data" not in page:
        return [] if nested(page, "meta", "result_count") == 0 else None
    is_page = "includes" in page or "matching_rules" in page or nested(page, "meta", "result_count")
    tweets = objects(page["data"] if isinstance(page["data"], list) else [page["data"]])
    if not tweets or not all("text" in tweet and (is_page or _is_tweet(tweet)) for tweet in tweets):
        return None
    users, others = (
        {str(item.get("id")): item for item in objects(nested(page, "includes", kind))}
        for kind in ("users", "tweets")
    )

    def expanded(tweet: Fields) -> Fields:
        references = objects(tweet.get("referenced_tweets"))
        references = [others.get(str(other.get("id")), {}) | other for other in references]
        user = users.get(str(tweet.get("author_id")))
        added = {"referenced_tweets": references, "author": user}
        return tweet | {key: value for key, value in added.items() if value}

    return [Tweet(expanded(tweet)) for tweet in tweets]


def tweet_date(tweet: Fields) -> Any:
    """API v2 has ISO dates already."""
    date = tweet.get("created_at")
    try:
        return datetime.strptime(str(date), "%a %b %d %H:%M:%S %z %Y").isoformat()
    except ValueError:
        return date


def _is_tweet(fields: Fields) -> bool:
    if "id" not in fields and "id_str" not in fields:
        return False
    return isinstance(fields, Tweet) or any(keys <= fields.keys() for keys in _TWEET_SIGNS)


def _author(tweet: Fields) -> Any:
    name = nested(tweet, "user", "screen_name") or nested(tweet, "author", "username")
    return name or tweet.get("author") or tweet.get("author_id")


def _whole_text(tweet: Fields) -> tuple[str, bool]:
    """The longest form that the export has, and whether even that is cut off."""
    text, is_cut = _own_text(tweet)
    references = objects(tweet.get("referenced_tweets"))
    retweeted = (other for other in references if other.get("type") == "retweeted")
    original, is_original_cut = _own_text(tweet.get("retweeted_status") or next(retweeted, None))
    if not original:  # in a table, the retweeted tweet's fields are columns of their own
        prefix = "retweeted_status."
        flat = {key.removeprefix(prefix): tweet[key] for key in tweet if key.startswith(prefix)}
        original, is_original_cut = _own_text(flat)
    mark = _RETWEET.match(text)
    if original:
        return (mark[0] if mark else "") + original, is_original_cut
    return text, is_cut or bool(mark and text.endswith("…"))


def _own_text(tweet: Any) -> tuple[str, bool]:
    if not tweet or not isinstance(tweet, dict):
        return "", False
    whole = nested(tweet, "note_tweet", "text") or nested(tweet, "extended_tweet", "full_text")
    text = whole or tweet.get("full_text") or tweet.get("text") or ""
    return str(text), not whole and str(tweet.get("truncated")).lower() == "true"
