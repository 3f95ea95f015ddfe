import gzip
import json
import os
import shutil
import threading
from pathlib import Path

import pytest

DATA = Path(__file__).parents[1] / "data"
POST = "Those corrupt clowns"


@pytest.fixture
def detect(run, rule_pipeline):
    def detect(*args, **options):
        output = [] if "-o" in args else ["-o", "-"]
        result = run("detect", "--model", rule_pipeline, *args, *output, **options)
        result.records = [json.loads(line) for line in result.stdout.splitlines()]
        result.texts = [record["text"] for record in result.records]
        return result

    return detect


def test_a_table_on_standard_input(detect):
    table = (DATA / "input" / "excel-unicode.txt").read_bytes()
    records = detect("--encoding", "utf-16", input=table).records
    assert [(x["id"], x["author"]) for x in records] == [("007", "ann"), ("008", "bob")]
    assert detect("--text-column", "words", input=f"n,words\n1,{POST}\n").texts == [POST]
    refused = detect("--text-column", "words", input=f"{POST}\n")
    assert (refused.exit_code, "you named a column" in refused.stderr) == (1, True)


def test_a_named_pipe(detect):
    os.mkfifo("pipe")
    threading.Thread(target=Path("pipe").write_text, args=[POST], daemon=True).start()
    assert detect("pipe").texts == [POST]


def test_nested_columns_of_a_compressed_file_are_joined(detect):
    fields = {"key": {"n": 7}, "post": {"title": "Buses", "body": POST}}
    Path("a.jsonl.gz").write_bytes(gzip.compress(json.dumps(fields).encode()))
    options = ["--text-column", "post.title", "--text-column", "post.body", "--id-column", "key.n"]
    (record,) = detect("a.jsonl.gz", *options).records
    assert (record["id"], record["text"]) == (7, f"Buses\n\n{POST}")
    assert {span["start"] for span in record["labels"]} == {13}


def test_a_report_groups_by_nested_fields_dates_and_folders(detect, run):
    Path("in/Bugle").mkdir(parents=True)
    tweet = {"id_str": "1", "text": POST, "user": {"screen_name": "odalys"}}
    tweet["created_at"] = "Mon Mar 04 09:00:00 +0000 2024"
    Path("in/Bugle/a.jsonl").write_text(json.dumps(tweet))
    groups = [f"--group-by={name}" for name in ("user.screen_name", "date:month", "folder")]
    for output in ("out.jsonl", "out.csv", "out.xlsx", "out.parquet", "out.spacy"):
        detect("in", "-o", output)
        assert run("report", output, *groups).exit_code == 0
        page = Path("report.html").read_text()
        assert all(f'"{value}"' in page for value in ("odalys", "2024-03", "Bugle"))


def test_notices_leave_the_status_at_0_and_bad_rows_make_it_3(detect):
    result = detect(DATA / "input" / "title.csv")
    assert (result.exit_code, result.stderr.count("above the header")) == (0, 1)
    result = detect(DATA / "input" / "open-quote.csv")
    assert (result.exit_code, len(result.texts)) == (3, 3)


def test_nothing_that_a_command_writes_is_read_back_from_a_folder(detect, run):
    Path("posts.csv").write_text(f"text\n{POST}\n")
    outputs = [f"out.{x}" for x in ("json", "jsonl", "csv", "tsv", "xlsx", "parquet", "spacy")]
    for output in [*outputs, "out.csv"]:
        assert "Wrote 1 text " in detect(".", "-o", output).stderr
    assert run("report", "out.json").exit_code == 0
    assert run("score", "out.json", "out.json", "-o", "scores.json").exit_code == 0
    for tool, output in [
        ("label-studio", "a.json"),
        ("doccano", "b.jsonl"),
        ("prodigy", "c.jsonl"),
    ]:
        assert detect("posts.csv", "--tool", tool, "-o", output).exit_code == 0
    shutil.copy("out.jsonl", "out.0123abcd.partial")
    for inputs in (["."], ["posts.csv", *outputs, "report.html", "out.0123abcd.partial"]):
        result = detect(*inputs)
        assert (result.exit_code, result.texts) == (0, [POST])
        assert "with earlier results or reports: 'out.0123abcd.partial'" in result.stderr


def test_results_and_reports_of_0_2_0_are_passed_over(detect):
    shutil.copytree(DATA / "results-0.2.0", "in")
    shutil.copy(DATA / "input" / "report-0.2.0-start.html", "in")
    Path("in/post.txt").write_text(POST)
    result = detect("in")
    assert result.texts == [POST]
    assert "Passed over 7 files with earlier results or reports" in result.stderr


@pytest.mark.parametrize("ending", ["jsonl", "csv", "xlsx", "parquet"])
def test_results_given_by_name_are_detected_afresh(detect, ending):
    Path("posts.csv").write_text(f"id,text,by\n007,{POST},ann\n")
    detect("posts.csv", "-o", f"out.{ending}")
    assert detect(f"out.{ending}").records == detect("posts.csv").records
