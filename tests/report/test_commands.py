import json
import signal
import socket
import subprocess
import sys

import pytest
import requests
from playwright.sync_api import expect
from typer.testing import CliRunner

from spacy_propaganda.cli import app

SPAN = {"start": 4, "end": 10, "technique": "Smears"}
RESULTS = [
    {"id": 1, "text": "You clowns", "labels": [{**SPAN, "score": 0.8}], "Author": "ann"},
    {"id": 2, "text": "Hello", "labels": [], "Author": "bo"},
]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def report(tmp_path):
    def report(results, *options, gold=None):
        (tmp_path / "results.json").write_text(json.dumps(results))
        if gold is not None:
            (tmp_path / "gold.txt").write_text(json.dumps(gold))
            options += ("--gold", "gold.txt")
        return CliRunner().invoke(app, ["report", "results.json", *options])

    return report


def test_report_writes_a_page(report, open_html, tmp_path):
    assert report(RESULTS, "--group-by", "author", "-o", "out/posts.html").exit_code == 0
    page = open_html((tmp_path / "out/posts.html").read_text(encoding="utf-8"))
    expect(page.locator(".group .name")).to_have_text(["ann", "bo"])


def test_gold_gives_a_submission_its_texts_and_may_cover_a_part(report, open_html, tmp_path):
    submission = [{"id": result["id"], "labels": result["labels"]} for result in RESULTS]
    gold = [{"id": "1", "text": "You clowns", "labels": [SPAN]}]
    assert report(submission, gold=gold).exit_code == 0
    page = open_html((tmp_path / "report.html").read_text(encoding="utf-8"))
    expect(page.locator(".paragraph")).to_have_text("You clowns")
    expect(page.locator("header")).to_contain_text("F1 1.000")
    expect(page.locator(".note")).to_contain_text("leaves out 1 text")


@pytest.mark.parametrize(
    ("results", "options", "gold", "message"),
    [
        (RESULTS, ["-o", "results.json"], None, "must end in .html"),
        (RESULTS, ["--group-by", "month"], None, "COLUMN:month"),
        ([{"id": 1, "labels": [SPAN]}], [], None, "spans but no text"),
        (RESULTS, [], [{"id": 9, "text": "Hi", "labels": []}], "lacks 1 id"),
        (RESULTS, [], [{"id": 1, "text": "Hi", "labels": []}], "differs from the gold text"),
    ],
)
def test_a_refused_report_leaves_the_last_one(report, tmp_path, results, options, gold, message):
    (tmp_path / "report.html").write_text("earlier")
    result = report(results, *options, gold=gold)
    assert result.exit_code == 1
    assert message in result.output
    assert (tmp_path / "report.html").read_text() == "earlier"


def test_serve_names_a_port_in_use():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = CliRunner().invoke(app, ["serve", "--port", str(taken.getsockname()[1])])
    assert result.exit_code == 1
    assert "Try another --port" in result.output


def test_serve_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    result = CliRunner().invoke(app, ["serve", "--port", "0"])
    assert result.exit_code == 1
    assert ".[serve]" in result.output


def test_serve_answers_on_loopback_until_interrupted():
    command = [sys.executable, "-c", "from spacy_propaganda.cli import app; app()"]
    with subprocess.Popen(
        [*command, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            line = next(line for line in server.stderr if line.startswith("Serving on"))
            url = line.split()[2].rstrip(",")
            assert url.startswith("http://127.0.0.1:")
            answer = requests.post(f"{url}/detect", json={"texts": ["Hi"]}, timeout=60).json()
            assert answer[0]["text"] == "Hi"
            server.send_signal(signal.SIGINT)
            assert "Traceback" not in server.communicate(timeout=60)[1]
        finally:
            server.kill()
