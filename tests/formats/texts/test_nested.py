import json

import pytest

from spacy_propaganda.errors import InputError
from spacy_propaganda.formats.rows import MISSING, Columns, lookup
from spacy_propaganda.formats.texts import json_rows
from spacy_propaganda.records import Record

POSTS = [{"id": "1", "text": "corrupt clowns"}, {"id": "2", "text": "b"}]
RECORDS = [Record(**post) for post in POSTS]


def test_a_status_message_is_not_the_text(case):
    assert case("wrapped.json") == RECORDS


@pytest.mark.parametrize(
    "value",
    [
        {"status": 200, "results": POSTS, "errors": []},
        {"response": {"found": 2, "docs": POSTS}},
        {"anything": POSTS},
        [{"data": POSTS[:1]}, {"message": "OK", "data": []}, {"data": POSTS[1:]}],
        [{"post": post} for post in POSTS],
    ],
)
def test_wrapped_records_are_found(read, value):
    assert read("a.json", json.dumps(value)) == RECORDS


@pytest.mark.parametrize("name", ["text", "message", "body"])
def test_a_record_is_not_replaced_by_its_comments(read, name):
    assert read("a.json", json.dumps({name: "a", "comments": POSTS})).texts == ["a"]
    assert read("a.json", json.dumps({name: "a", "items": []})).texts == ["a"]


def test_other_lists_must_be_named(read):
    content = json.dumps({"id": 7, "topic": "buses", "Replies": POSTS})
    with pytest.raises(InputError, match="'Replies.text'.*--text-column"):
        read("a.json", content)
    reading = read("a.json", columns=Columns("replies.text", "replies.id"))
    assert (reading.ids, reading.texts) == (["1", "2"], ["corrupt clowns", "b"])
    assert reading[0].extra == {"parent": {"id": 7, "topic": "buses"}}


def test_dotted_names_reach_texts_and_ids_and_leave_fields_nested(read):
    fields = {"doc": {"key": 5, "parts": [{"words": "a"}]}, "user": {"name": "ann"}}
    content = json.dumps(fields) + '\n{"doc": {"key": 6}}'
    record, bad = read("a.jsonl", content, columns=Columns("doc.parts.0.words", "Doc.Key"))
    assert record == Record(5, "a", extra=fields)
    assert "line 2: it has no column 'doc.parts.0.words'. Its columns: 'doc.key'" in bad.message


@pytest.mark.parametrize(
    "fields",
    [
        {"user": {"screen_name": "ann"}},
        {"User": {"Screen Name": "ann"}},
        {"user.screen_name": "ann"},
        {"user": '{"screen_name": "ann"}'},
    ],
)
def test_lookup_finds_a_field_however_it_is_stored(fields):
    assert lookup(fields, "user.screen_name") == "ann"
    assert lookup(fields, "user.screen_name.x") is lookup(fields, "user.name") is MISSING


def test_a_wrapper_past_the_limit_is_streamed(read, monkeypatch):
    monkeypatch.setattr(json_rows, "MAX_RECORD", 1000)
    posts = [{"id": number, "text": "a" * 50} for number in range(3000)]
    content = json.dumps({"message": "OK", "meta": {}, "data": posts, "total": 3000})
    reading = read("a.json", content)
    assert (reading.ids, reading.bad) == (list(range(3000)), [])
    with pytest.raises(InputError, match="longer than the limit.*'replies.text'"):
        read("a.json", json.dumps({"topic": "buses", "replies": posts}))
    with pytest.raises(InputError, match="not valid JSON"):
        read("a.json", content[:-100])


def test_a_bad_line_in_a_json_file_costs_one_record(read):
    reading = read("a.json", '{"text": "a"}\n{"text": oops}\n{"text": "b"}\n')
    assert (reading.texts, len(reading.bad)) == (["a", "b"], 1)
