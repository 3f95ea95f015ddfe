import gzip
import json
from pathlib import Path

import pyarrow
import pyarrow.parquet
import pytest

from spacy_propaganda.errors import InputError
from spacy_propaganda.formats.annotations import notes as note
from spacy_propaganda.formats.annotations.reading import read_annotations
from spacy_propaganda.formats.rows import Columns

CASES = Path(__file__).parents[2] / "data" / "annotations"
NAME_CALLING = "Name calling/Labeling"
CLOWNS = ("corrupt clowns", NAME_CALLING)
TEXT = "😀 vile liars"
SPAN = {"start": 2, "end": 6, "technique": "Doubt"}
STUDIO_SPAN = {"start": 2, "end": 6, "text": "vile", "labels": ["Doubt"]}
STUDIO_RESULT = [{"type": "labels", "value": STUDIO_SPAN}, {"type": "choices", "value": {}}]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("doccano-emoji.jsonl", [CLOWNS]),
        ("label-studio-emoji.json", [CLOWNS]),
        ("emoji-span-at-end.jsonl", [CLOWNS]),
        ("doccano-crlf.jsonl", [CLOWNS]),
        ("label-studio-min.json", [CLOWNS]),
        ("prodigy-rejected-span.jsonl", [CLOWNS]),
        ("fragment-off-its-offsets.jsonl", [CLOWNS, ("traitor", NAME_CALLING)]),
        ("paragraph-key.jsonl", [CLOWNS]),
        ("ptc-2019", [CLOWNS]),
        ("other-spelling.jsonl", [CLOWNS, ("corrupt clowns", "Loaded Language")]),
    ],
)
def test_spans_land_on_the_words_that_were_marked(name, expected):
    records = read_annotations(CASES / name)
    assert [(r.text[s.start : s.end], s.technique) for r in records for s in r.spans] == expected


@pytest.mark.parametrize(
    "row",
    [
        {"text": TEXT, "labels": [SPAN]},
        {"text": TEXT, "labels": [SPAN], "annotation_id": None},
        {"Text": TEXT, "Labels": [{"start_index": "2", "end_index": "6", "technique": "Doubt"}]},
        {"text": TEXT, "spans": [{"start": 2, "end": 6, "label": "Doubt"}], "answer": "accept"},
        {"text": TEXT, "label": [[3, 7, "Doubt"]]},
        {"data": TEXT, "labels": [[3, 7, "Doubt"]]},
        {"text": TEXT, "entities": [{"start_offset": 3, "end_offset": 7, "label": "Doubt"}]},
        {"text": TEXT, "entities": [[2, 6, "Doubt"]]},
        {"data": {"text": TEXT}, "annotations": [{"result": STUDIO_RESULT}]},
        {"data": {"review": TEXT}, "annotations": [{"result": STUDIO_RESULT}]},
        {"text": TEXT, "label": [STUDIO_SPAN], "annotation_id": 1},
        {"text": TEXT, "any name": [STUDIO_SPAN], "label": ["a class"], "annotation_id": 1},
    ],
)
def test_every_tool_gives_the_same_record(read, row):
    (record,), notes = read({"id": 7, **row})
    assert (record.id, record.text, record.spans) == (7, TEXT, [(2, 6, "Doubt", None)])
    assert not notes


def test_unannotated_texts_do_not_become_negative_examples(read):
    records, notes = read(
        {"text": "kept", "answer": "accept"},
        {"text": "a", "spans": [], "answer": "ignore"},
        {"data": {"text": "b"}, "annotations": []},
        {"data": {"text": "c"}, "annotations": [{"result": [], "was_cancelled": True}]},
        {"data": {"text": "d"}, "predictions": [{"result": STUDIO_RESULT}]},
        {"text": "e", "annotation_id": None},
    )
    assert [record.text for record in records] == ["kept"]
    assert notes == {note.UNANNOTATED: 5}


def test_the_ground_truth_wins_among_annotations(read):
    done = [{"result": STUDIO_RESULT, "ground_truth": True}, {"result": []}]
    (record,), notes = read({"data": {"post": TEXT}, "annotations": done})
    assert len(record.spans) == 1
    assert notes == {note.SEVERAL: 1}


def test_json_min_gives_a_task_once_with_its_latest_annotation(read):
    task = {"id": 1, "text": TEXT}
    older = [task | {"annotation_id": number} for number in (2, 1)]
    (record,), notes = read(task | {"annotation_id": 3, "label": [STUDIO_SPAN]}, *older)
    assert len(record.spans) == 1
    assert notes == {note.SEVERAL: 1}


def test_results_are_not_taken_for_the_tool_whose_fields_they_carry(read):
    origin = {"pipeline": "fast", "package_version": "0.3.0", "threshold": 0.3}
    carried = {"answer": "reject", "label": [[0, 1, "Smears"]], "author": "ann"}
    (record,), _ = read(
        {"text": TEXT, "labels": [SPAN | {"score": 0.5}], "detected_by": origin, **carried}
    )
    assert (record.spans, record.extra, record.origin) == ([(2, 6, "Doubt", None)], {}, None)


def test_named_and_nested_columns(read):
    columns = Columns("post.words", "key")
    flat = {"id": 1, "key": "k", "text": "other", "post": {"words": TEXT}}
    studio = {"data": flat, "annotations": [{"result": STUDIO_RESULT}]}
    records, _ = read(flat | {"labels": [SPAN]}, studio, columns=columns)
    assert [(record.id, record.text) for record in records] == [("k", TEXT)] * 2


def test_compressed_and_parquet_files(tmp_path):
    row = {"id": 1, "text": TEXT, "labels": [SPAN]}
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(json.dumps(row).encode()))
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist([row]), tmp_path / "a.parquet")
    for name in ("a.jsonl.gz", "a.parquet"):
        assert read_annotations(tmp_path / name)[0].spans == [(2, 6, "Doubt", None)]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"text": TEXT}, "no list of spans"),
        ({"words": TEXT, "labels": []}, "no 'text'.*--text-column: 'words'"),
        ({"text": TEXT, "labels": ["Doubt"]}, "a span needs a start"),
        ({"text": TEXT, "labels": [[-1, 2, "Doubt"]]}, "whole numbers"),
        ({"text": TEXT, "labels": [[0, 1, "Doubt"]]}, "half an emoji"),
        ({"text": "  ", "labels": [[0, 1, "Doubt"]]}, "no words"),
        ({"text": TEXT, "labels": [{"start": 0, "end": 2}]}, "technique's name"),
        ({"data": {"text": TEXT}, "annotations": [3]}, "Label Studio"),
        (
            {"text": TEXT, "annotation_id": 1, "x": [{"start": "/p[1]", "htmllabels": ["Doubt"]}]},
            "a span needs a start",
        ),
    ],
)
def test_malformed_records_name_file_record_and_cause(read, row, message):
    with pytest.raises(InputError, match=f"export.json, record 1: .*{message}"):
        read(row)


def test_every_bad_record_is_named_and_one_repeated_fault_is_counted(read):
    outside = [{"text": "a", "label": [[5, 6 + n, "Doubt"]]} for n in range(30)]
    with pytest.raises(InputError) as error:
        read({"text": TEXT, "labels": []}, *outside, *[{"text": "a"}] * 100)
    lines = str(error.value).splitlines()
    assert all(f"record {n + 2}: the span 5-{6 + n} " in lines[n] for n in range(30))
    assert len(lines) == 30 + 20 + 1
    assert lines[-1].startswith("And 80 more: it has no list of spans")


def test_joined_json_min_exports_may_share_their_task_numbers(read):
    records, _ = read(*({"id": 1, "annotation_id": 1, "text": text} for text in "ab"))
    assert [record.text for record in records] == ["a", "b"]


def test_a_file_of_which_nothing_is_left_says_why(read):
    with pytest.raises(InputError, match="1 texts left out as rejected, skipped or not yet"):
        read({"id": 1, "data": {"text": "Hello"}, "predictions": []})
