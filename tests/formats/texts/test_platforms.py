import json

import pytest

from spacy_propaganda.formats.rows import Columns
from spacy_propaganda.formats.texts import json_rows

LIED = "Those corrupt clowns lied."
WHOLE = "The council met about buses & libraries. " * 8 + LIED
ESCAPED = WHOLE.replace("&", "&amp;")
CUT = ESCAPED[:275] + "… https://t.co/x"
V1_DATE, V2_DATE = "Mon Mar 04 09:00:00 +0000 2024", "2024-03-04T09:00:00.000Z"
DATE = "2024-03-04T09:00:00+00:00"


def lines(*values):
    return "\n".join(map(json.dumps, values))


def posts(reading):
    assert not reading.bad
    return [(x.id, x.text, x.extra["author"], x.extra["date"]) for x in reading]


@pytest.mark.parametrize("columns", [Columns(), Columns("text")])
def test_long_tweets_and_retweets_are_whole(case, columns):
    long, retweet, control = case("x-truncated.jsonl", columns=columns)
    assert (long.id, long.text) == ("1", control.text)
    assert retweet.text == f"RT @odalys_fenn: {control.text}"


def test_small_exports(case):
    for name in ("x-api-page.jsonl", "tweets.js"):
        assert [(record.id, record.text) for record in case(name)] == [("1", LIED)]
    assert case("telegram.json").texts == [LIED, "Wake up, sheeple!"]


def test_api_v1(read):
    tweet = {"id": 1.7e18, "id_str": "17", "created_at": V1_DATE, "user": {"screen_name": "ann"}}
    long = tweet | {"text": CUT, "truncated": True, "extended_tweet": {"full_text": ESCAPED}}
    retweet = tweet | {"full_text": "RT @bob: The…", "retweeted_status": long}
    reading = read("a.json", json.dumps({"statuses": [long, retweet], "search_metadata": {}}))
    assert posts(reading) == [("17", WHOLE, "ann", DATE), ("17", f"RT @bob: {WHOLE}", "ann", DATE)]
    assert (reading[0].extra["user"], reading.notices) == ({"screen_name": "ann"}, [])


def test_a_flattened_table_of_tweets(read):
    header = "id,id_str,text,user.screen_name,extended_tweet.full_text,retweeted_status.full_text"
    content = f"{header}\n1.7E+18,17,The…,ann,{LIED},\n1.8E+18,18,RT @bob: The…,cy,,{LIED}\n"
    assert posts(read("a.csv", content)) == [
        ("17", LIED, "ann", None),
        ("18", f"RT @bob: {LIED}", "cy", None),
    ]


def test_tweets_that_stay_cut_off_are_marked(read):
    content = lines(
        {"id_str": "1", "text": CUT, "truncated": True},
        {"id": "2", "text": "RT @bob: The…", "referenced_tweets": [{"type": "retweeted"}]},
        {"id_str": "3", "text": "Well…", "truncated": False},
    )
    reading = read("a.jsonl", content)
    assert [record.extra["truncated"] for record in reading] == [True, True, False]
    assert ["cut off" in notice for notice in reading.notices] == [True]


def test_api_v2_pages_and_twarc(read):
    tweet = {"id": "1", "author_id": "9", "created_at": V2_DATE}
    long = tweet | {"text": CUT, "note_tweet": {"text": WHOLE}}
    refers = [{"type": "retweeted", "id": "1"}]
    retweet = tweet | {"id": "2", "text": "RT @bob: The…", "referenced_tweets": refers}
    quote = tweet | {"id": "3", "text": "No", "referenced_tweets": [{"type": "quoted", "id": "1"}]}
    includes = {"users": [{"id": "9", "username": "ann"}], "tweets": [long]}
    content = lines(
        {"data": [retweet, quote], "includes": includes, "__twarc": {}},
        {"meta": {"result_count": 0}},
        {"data": tweet | {"text": "a"}, "matching_rules": []},
        long | {"author": {"username": "ann"}},
    )
    assert posts(read("a.jsonl", content)) == [
        ("2", f"RT @bob: {WHOLE}", "ann", V2_DATE),
        ("3", "No", "ann", V2_DATE),
        ("1", "a", "9", V2_DATE),
        ("1", WHOLE, "ann", V2_DATE),
    ]


def test_an_archive_gives_its_tweets_whole_and_not_its_private_messages(read, write):
    tweets = [{"id_str": "1", "full_text": CUT, "created_at": V1_DATE}]
    tweets.append(tweets[0] | {"id_str": "2", "created_at": V1_DATE.replace("04", "05")})
    for name, key, items in [
        ("tweets", "tweet", tweets),
        ("account", "account", [{"username": "ann"}]),
        ("note-tweet", "noteTweet", [{"createdAt": V2_DATE, "core": {"text": WHOLE}}]),
        ("direct-messages", "dmConversation", [{"text": "private"}]),
    ]:
        values = json.dumps([{key: item} for item in items], indent=2)
        write(f"data/{name}.js", f"window.YTD.{name.replace('-', '_')}.part0 = {values}")
    reading = read("data")
    assert posts(reading)[0] == ("1", WHOLE, "ann", DATE)
    assert [record.extra.get("truncated") for record in reading] == [None, True]


def chat(id, count):
    message = {"type": "message", "date": "2024-03-04T09:00:00", "from": "Ann", "text": "a" * 50}
    joined = {"id": 0, "type": "service", "action": "join_group_by_link", "text": ""}
    messages = [joined, *({"id": number, **message} for number in range(1, count + 1))]
    return {"name": f"Chat {id}", "type": "private_supergroup", "id": id, "messages": messages}


def test_a_telegram_chat(read):
    reading = read("result.json", json.dumps(chat(9, 1), indent=1))
    assert posts(reading) == [(1, "a" * 50, "Ann", "2024-03-04T09:00:00")]
    assert reading[0].extra["chat"] == "Chat 9"
    assert "service messages" in reading.notices[0]


@pytest.mark.parametrize("limit", [1000, json_rows.MAX_RECORD])
def test_a_telegram_account_of_any_size(read, monkeypatch, limit):
    monkeypatch.setattr(json_rows, "MAX_RECORD", limit)
    export = {
        "about": "Your data",
        "contacts": {"about": "Contacts", "list": [{"first_name": "Bob"}]},
        "chats": {"about": "Chats", "list": [chat(1, 1), chat(2, 2000), chat(3, 1)]},
        "left_chats": {"about": "Left", "list": [chat(4, 1)]},
    }
    reading = read("result.json", json.dumps(export, indent=1))
    assert reading.ids == ["1:1", *(f"2:{number + 1}" for number in range(2000)), "3:1", "4:1"]
    assert not reading.bad


def test_reddit_comments_and_submissions(read):
    post = {"author": "ann", "subreddit": "buses", "created_utc": 1709542800}
    content = lines(
        post | {"id": "a", "body": "&gt; Late &amp; full", "created_utc": "1709542800"},
        post | {"id": "b", "title": "Wake up", "selftext": LIED},
        post | {"id": "c", "title": "A link", "selftext": ""},
    )
    assert posts(read("a.ndjson", content)) == [
        ("a", "> Late & full", "ann", DATE),
        ("b", f"Wake up\n\n{LIED}", "ann", DATE),
        ("c", "A link", "ann", DATE),
    ]
    assert read("a.ndjson", columns=Columns("title")).texts == ["Wake up", "A link"]
    assert read("a.csv", "id,title,selftext\nb,Wake up,now\n").texts == ["Wake up\n\nnow"]
