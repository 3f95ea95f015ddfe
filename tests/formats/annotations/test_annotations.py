import json
from collections import Counter

import pytest

from spacy_propaganda.errors import InputError
from spacy_propaganda.formats.annotations import reading as annotations

TEXT = "😀 vile liars"
STUDIO_SPAN = {"start": 2, "end": 6, "text": "vile", "labels": ["Doubt"]}
STUDIO_RESULT = [{"type": "labels", "value": STUDIO_SPAN}, {"type": "choices", "value": {}}]


@pytest.fixture
def read(tmp_path):
    def read(*rows):
        path, notes = tmp_path / "export.json", Counter()
        path.write_text(json.dumps(rows))
        return annotations.read_annotations(path, notes=notes), notes

    return read


@pytest.mark.parametrize(
    "row",
    [
        {"text": TEXT, "labels": [{"start": 2, "end": 6, "technique": "Doubt"}]},
        {"text": TEXT, "spans": [{"start": 2, "end": 6, "label": "Doubt"}], "answer": "accept"},
        {"text": TEXT, "label": [[2, 6, "Doubt"]]},
        {"data": TEXT, "labels": [[2, 6, "Doubt"]]},
        {"text": TEXT, "entities": [{"start_offset": 2, "end_offset": 6, "label": "Doubt"}]},
        {"data": {"text": TEXT}, "annotations": [{"result": STUDIO_RESULT}]},
        {"text": TEXT, "label": [STUDIO_SPAN], "annotation_id": 1},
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
    )
    assert [record.text for record in records] == ["kept"]
    assert notes == {annotations.UNANNOTATED: 3}


def test_the_ground_truth_wins_among_annotations(read):
    done = [{"result": STUDIO_RESULT, "ground_truth": True}, {"result": []}]
    (record,), notes = read({"data": {"post": TEXT}, "annotations": done})
    assert len(record.spans) == 1
    assert notes == {annotations.SEVERAL: 1}


def test_offsets_win_over_fragments_and_an_overrun_of_one_is_clipped(read):
    spans = [
        {"start": 2, "end": 6, "technique": "Doubt", "text": "liars"},
        {"start": 7, "end": 13, "technique": "Doubt", "text_fragment": "liars"},
    ]
    (record,), notes = read({"text": TEXT, "labels": spans})
    assert [label[:2] for label in record.spans] == [(2, 6), (7, 12)]
    assert notes == {annotations.FRAGMENTS: 1, annotations.CLIPPED: 1}


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"text": TEXT}, "no list of spans"),
        ({"labels": []}, "no 'text'"),
        ({"text": TEXT, "labels": ["Doubt"]}, "a span needs a start"),
        ({"text": TEXT, "labels": [[-1, 2, "Doubt"]]}, "whole numbers"),
        ({"text": TEXT, "labels": [{"start": 0, "end": 2}]}, "technique's name"),
        ({"data": {"text": TEXT}, "annotations": [3]}, "Label Studio"),
    ],
)
def test_malformed_records_name_file_record_and_cause(read, row, message):
    with pytest.raises(InputError, match=f"export.json, record 1: .*{message}"):
        read(row)
