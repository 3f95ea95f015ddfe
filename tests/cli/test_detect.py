import errno
import json
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from typer.testing import CliRunner

import spacy_propaganda
from spacy_propaganda.cli import app
from spacy_propaganda.detection import detector
from spacy_propaganda.detection.detector import Detector, Settings
from spacy_propaganda.detection.journal import open_journal
from spacy_propaganda.formats.results.reading import read_results
from spacy_propaganda.records import Origin, Record

POSTS = "ID,Text,author\n007,Those corrupt clowns,ann\n008,A quiet day,bob\n009,So corrupt,cy\n"


@pytest.fixture
def detect(run, rule_pipeline):
    Path("posts.csv").write_text(POSTS)
    return lambda *args, **options: run("detect", "--model", rule_pipeline, *args, **options)


@pytest.fixture
def labelled(monkeypatch):
    """The ids that reach the pipeline, one a chunk. It is interrupted at `stop_at`."""

    class Ids(list):
        stop_at = None

    ids, label_chunk = Ids(), Detector.label_chunk

    def watched(self, records):
        if records[0].id == ids.stop_at:
            raise KeyboardInterrupt
        ids.append(records[0].id)
        return label_chunk(self, records)

    monkeypatch.setattr(detector, "CHUNK_TEXTS", 1)
    monkeypatch.setattr(Detector, "label_chunk", watched)
    return ids


def files():
    return sorted(path.name for path in Path().iterdir())


def test_help_loads_neither_spacy_nor_torch():
    code = "import sys, spacy_propaganda.cli; print({'spacy', 'torch'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_version(run):
    assert run("--version").stdout == f"{version('spacy-propaganda')}\n"


def test_json_output_is_a_submission_with_ids_and_other_columns(detect):
    assert detect("posts.csv", "-o", "out.json").exit_code == 0
    first, second, third = json.loads(Path("out.json").read_text())
    assert (first["id"], first["author"], second["labels"]) == ("007", "ann", [])
    assert third["labels"] == [
        {"start": 3, "end": 10, "technique": "Loaded Language", "text_fragment": "corrupt"}
        | {"quoted": False}
    ]
    assert files() == ["out.json", "posts.csv"]


def test_bundled_pipeline_keeps_fewer_spans_at_a_higher_threshold(run):
    text = "These corrupt clowns will destroy our great nation!"
    low, high = (
        json.loads(run("detect", "--text", text, "--threshold", threshold, "-o", "-").stdout)
        for threshold in (0.05, 1)
    )
    assert len(low["labels"]) > len(high["labels"])
    assert all(0.05 <= label["score"] <= 1 for label in low["labels"])
    assert (low["detected_by"]["pipeline"], low["detected_by"]["threshold"]) == ("fast", 0.05)


def test_standard_input_is_shown_without_control_characters(detect):
    result = detect(input="so corrupt \x1b]0;x\x07 [bold]\n\nfine\n")
    assert "[1] so corrupt ␛]0;x␇ [bold]\n  Loaded Language  corrupt\n" in result.stdout
    assert "[3] fine\n  No techniques found." in result.stdout


def test_bad_records_are_named_and_counted_and_the_rest_is_written(detect):
    Path("in.jsonl").write_text('{"text": "a"}\n{"text": 3}\n{oops\n{"text": "b"}\n')
    result = detect("in.jsonl", "-o", "out.jsonl")
    assert result.exit_code == 3
    for part in ("in.jsonl, line 2: its text must be a string", "line 3: not valid", "2 bad"):
        assert part in result.stderr
    assert [record.text for record in read_results(Path("out.jsonl"))] == ["a", "b"]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["posts.csv", "-o", "./posts.csv"], "is also an input"),
        ([".", "-o", "posts.csv"], "is also an input"),
        (["posts.csv", "-o", "out.pdf"], "must end in"),
        (["missing.csv"], "no such file"),
        (["posts.csv", "--text", "a"], "not both"),
        (["posts.csv", "--text-column", "body"], "'ID', 'Text', 'author'"),
        (["posts.csv", "--encoding", "klingon"], "no text encoding"),
        (["posts.csv", "--threshold", "2"], "between 0 and 1"),
        (["posts.csv", "--tool", "brat", "-o", "out.json"], "one of label-studio"),
        (["posts.csv", "--tool", "prodigy"], "--output tasks.jsonl"),
        (["posts.csv", "--tool", "label-studio", "-o", "out.csv"], "must end in .json"),
        (["posts.csv", "--gpu-id", "99"], "Cannot use GPU 99"),
    ],
)
def test_refusals_name_the_cause_and_touch_nothing(detect, args, message):
    result = detect(*args)
    assert result.exit_code == 1
    assert message in result.stderr
    assert files() == ["posts.csv"]
    assert Path("posts.csv").read_text() == POSTS


def test_an_interrupted_run_keeps_the_old_result_and_resumes(detect, labelled):
    detect("posts.csv", "-o", "whole.csv")
    Path("out.csv").write_text("earlier")
    labelled.stop_at = "009"
    assert detect("posts.csv", "-o", "out.csv").exit_code == 130
    assert Path("out.csv").read_text() == "earlier"
    with next(Path().glob("out.*.partial")).open("ab") as journal:
        journal.write(b'{"id": "009", "te')

    labelled.clear()
    labelled.stop_at = None
    assert "Resuming after 2 texts" in detect("posts.csv", "-o", "out.csv").stderr
    assert labelled == ["009"]
    assert Path("out.csv").read_bytes() == Path("whole.csv").read_bytes()
    assert files() == ["out.csv", "posts.csv", "whole.csv"]


def test_resuming_redoes_texts_that_changed(detect, labelled):
    labelled.stop_at = "009"
    detect("posts.csv", "-o", "out.jsonl")
    Path("posts.csv").write_text(POSTS.replace("quiet", "corrupt"))
    labelled.clear()
    labelled.stop_at = None
    detect("posts.csv", "-o", "out.jsonl")
    assert labelled == ["008", "009"]
    assert [len(record.spans) for record in read_results(Path("out.jsonl"))] == [2, 1, 1]


def test_another_threshold_is_not_resumed():
    low, high = (Detector(Settings(threshold=threshold).load()) for threshold in (0.1, 0.9))
    assert low.fingerprint() != high.fingerprint()


def test_a_full_disk_leaves_the_old_result(detect, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    Path("out.json").write_text("earlier")
    monkeypatch.setattr("os.fsync", fail)
    result = detect("posts.csv", "-o", "out.json")
    assert result.exit_code == 1
    assert "No space left" in result.stderr
    assert Path("out.json").read_text() == "earlier"
    assert not list(Path().glob(".*"))


def test_two_runs_cannot_share_a_journal(detect, rule_pipeline):
    with open_journal(
        Path("out.json"), Detector(Settings(str(rule_pipeline)).load()).fingerprint()
    ):
        assert "Another run" in detect("posts.csv", "-o", "out.json").stderr
        assert "Another run" in detect("posts.csv", "-o", "out.json").stderr


def test_the_vocabulary_stops_growing_and_spans_stay_the_same(monkeypatch):
    records = [Record(i, f"These corrupt clowns hate newword{i}!") for i in range(6)]
    expected = list(Detector(Settings(threshold=0.05).load()).label(records))
    monkeypatch.setattr(detector, "KEPT_STRINGS", 0)
    monkeypatch.setattr(detector, "CHUNK_TEXTS", 2)
    bounded = Detector(Settings(threshold=0.05).load())
    assert list(bounded.label(records)) == expected
    assert "newword5" not in bounded.nlp.vocab.strings


def test_a_foreign_text_is_never_called_clean_however_late_it_comes(detect):
    rows = ["A quiet day,xx"] * 600 + ["Правительство снова лжёт народу,en"]
    Path("mixed.csv").write_text("\n".join(["text,lang", *rows]), encoding="utf-8")
    for output in ("-", "out.jsonl"):
        assert (
            "cannot read 1 of the texts (1 in Russian)" in detect("mixed.csv", "-o", output).stderr
        )
    *english, russian = read_results(Path("out.jsonl"))
    assert (russian.unread_language, russian.extra) == ("ru", {"lang": "en"})
    assert not any(record.unread_language for record in english)
    shown = detect("--text", russian.text).stdout
    assert "seems to be in Russian" in shown
    assert "No techniques" not in shown


@pytest.mark.parametrize("ending", [".json", ".xlsx", ".parquet", ".spacy"])
def test_results_say_what_made_them(detect, ending):
    detect("posts.csv", "-o", f"out{ending}")
    origins = {record.origin for record in read_results(Path(f"out{ending}"))}
    assert origins == {Origin("pipeline", spacy_propaganda.__version__, None)}


def test_picked_texts_go_to_any_output(detect):
    assert len(detect("posts.csv", "--pick", 2, "-o", "-").stdout.splitlines()) == 2
    assert "Picked 2 of 3 texts" in detect("posts.csv", "--pick", 2, "-o", "out.xlsx").stderr
    assert {record.id for record in read_results(Path("out.xlsx"))} == {"007", "009"}
    detect("posts.csv", "--pick", 2, "--tool", "doccano", "-o", "tasks.jsonl")
    tasks = map(json.loads, Path("tasks.jsonl").read_text().splitlines())
    assert {task["id"]: len(task["label"]) for task in tasks} == {"007": 2, "009": 1}
    assert "Loaded Language" in Path("tasks.labels.json").read_text()


def test_a_terminal_without_unicode_gets_escapes(rule_pipeline):
    args = ["detect", "--model", str(rule_pipeline), "--text", "corrupt café"]
    assert "corrupt caf\\xe9" in CliRunner(charset="ascii").invoke(app, args).stdout
