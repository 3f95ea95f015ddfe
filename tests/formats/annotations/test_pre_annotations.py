import io
import json
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_propaganda.formats.annotations.pre_annotations import TOOLS, write_tasks
from spacy_propaganda.formats.annotations.reading import read_annotations
from spacy_propaganda.records import Record, TextSpan
from spacy_propaganda.techniques import DEFINITIONS

RECORD = Record("007", "🔥 Go\r\nvile liars", [TextSpan(6, 10, "Smears", 0.5)], extra={"by": "ann"})


@st.composite
def records(draw):
    words = st.sampled_from(["liar", "vile", "🔥", "👍🏽", "don't", "é", "骗子"])
    pieces = draw(st.lists(st.tuples(words, st.sampled_from([" ", "\r\n", "  "])), min_size=1))
    text, places = "", []
    for word, space in pieces:
        places.append((len(text), len(text) + len(word)))
        text += word + space
    pairs = draw(st.lists(st.lists(st.sampled_from(places), min_size=2, max_size=2), max_size=4))
    techniques = st.sampled_from([*DEFINITIONS, "Our own"])
    return Record("007", text, [TextSpan(min(p)[0], max(p)[1], draw(techniques)) for p in pairs])


def tasks(name, *records):
    file = io.BytesIO()
    write_tasks(records, TOOLS[name], file)
    content = file.getvalue().decode()
    return json.loads(content if name == "label-studio" else f"[{','.join(content.splitlines())}]")


def studio_json(task):
    return {"id": 1, "data": task["data"], "annotations": task["predictions"], "predictions": [1]}


def studio_json_min(task):
    values = [result["value"] for result in task["predictions"][0]["result"]]
    return task["data"] | {"id": 1, "annotation_id": 1} | ({"label": values} if values else {})


@pytest.mark.parametrize(
    ("name", "export"),
    [
        ("label-studio", studio_json),
        ("label-studio", studio_json_min),
        ("doccano", lambda task: task | {"Comments": []}),
        ("prodigy", lambda task: task | {"answer": "accept", "_task_hash": 1}),
    ],
)
@given(record=records())
def test_a_task_accepted_unchanged_comes_back_as_it_was(tmp_path_factory, name, export, record):
    path = tmp_path_factory.getbasetemp() / "export.json"
    path.write_text(json.dumps([export(task) for task in tasks(name, record)]))
    assert read_annotations(path) == [record]


def test_each_tool_gets_its_own_counting():
    assert tasks("doccano", RECORD)[0]["label"] == [[7, 11, "Smears"]]
    (result,) = tasks("label-studio", RECORD)[0]["predictions"][0]["result"]
    assert result["value"] == {"start": 6, "end": 10, "text": "vile", "labels": ["Smears"]}
    assert tasks("prodigy", RECORD)[0]["spans"][0]["start"] == 6


@given(st.text("ab '🔥\n", min_size=1).filter(str.strip), st.data())
def test_prodigy_s_tokens_spell_the_text_and_fit_any_span(text, data):
    start = data.draw(st.integers(0, len(text) - 1))
    end = data.draw(st.integers(start + 1, len(text)))
    (task,) = tasks("prodigy", Record(1, text, [TextSpan(start, end, "Doubt")]))
    tokens, (span,) = task["tokens"], task["spans"]
    assert "".join(token["text"] + " " * token["ws"] for token in tokens) == text
    assert (tokens[span["token_start"]]["start"], tokens[span["token_end"]]["end"]) == (start, end)


@pytest.mark.parametrize("name", TOOLS)
def test_blank_texts_and_other_columns_are_left_out(name):
    (task,) = tasks(name, Record(1, " "), RECORD)
    assert "ann" not in json.dumps(task)
    assert tasks(name) == []


def test_the_labelling_config_names_what_the_tasks_refer_to():
    definitions = {**DEFINITIONS, 'Us & <"them">': "Own"}
    view = ElementTree.fromstring(TOOLS["label-studio"].setup(definitions))
    (result,) = tasks("label-studio", RECORD)[0]["predictions"][0]["result"]
    assert {label.get("value"): label.get("hint") for label in view.iter("Label")} == definitions
    assert view.find("Labels").attrib == {"name": result["from_name"], "toName": result["to_name"]}
    assert view.find("Text").attrib == {"name": result["to_name"], "value": "$text"}
