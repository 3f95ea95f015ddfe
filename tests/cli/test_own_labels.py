"""The definition of a user's own label goes wherever its spans go."""

import json
from pathlib import Path

import pytest
import spacy
from spacy.language import Language

from spacy_propaganda.cli import destinations
from spacy_propaganda.formats.results.writing import ENDINGS

DEFINITIONS = {"Irony": "Saying the opposite", "Unused": "Never found"}
TEXTS = ["--text", "Hello", "--text", "Oh, great"]


@Language.component("define_own_labels")
def define_own_labels(doc):
    doc.spans["propaganda"].attrs["definitions"] = DEFINITIONS
    return doc


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    nlp = spacy.blank("en")
    ruler = nlp.add_pipe("span_ruler", config={"spans_key": "propaganda"})
    ruler.add_patterns([{"label": "Irony", "pattern": "great"}])
    nlp.add_pipe("define_own_labels")
    nlp.to_disk(path := tmp_path_factory.mktemp("own"))
    return path


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_report_needs_no_pipeline_for_it(run, own, ending):
    run("detect", *TEXTS, "--model", own, "-o", f"out{ending}")
    run("report", f"out{ending}")
    assert '"definition":"Saying the opposite"' in Path("report.html").read_text(encoding="utf-8")


def test_only_texts_with_the_label_have_it_and_another_run_replaces_it(run, own, rule_pipeline):
    run("detect", *TEXTS, "--model", own, "-o", "out.json")
    found = [each.get("label_definitions") for each in json.loads(Path("out.json").read_bytes())]
    assert found == [None, {"Irony": "Saying the opposite"}]
    again = run("detect", "out.json", "--model", rule_pipeline, "-o", "-").stdout
    assert len(again.splitlines()) == 2
    assert "label_definitions" not in again


def test_a_run_with_it_resumes(run, own, monkeypatch):
    def full_disk(*_):
        raise OSError("No space left")

    with monkeypatch.context() as patch:
        patch.setattr(destinations, "write_results", full_disk)
        run("detect", *TEXTS, "--model", own, "-o", "out.json")
    assert "Resuming after 2" in run("detect", *TEXTS, "--model", own, "-o", "out.json").stderr


def test_an_annotation_tool_is_told_the_labels_of_a_span_ruler(run, own):
    run("detect", *TEXTS, "--model", own, "--tool", "prodigy", "-o", "tasks.jsonl")
    assert Path("tasks.labels.txt").read_text().split() == ["Irony"]
