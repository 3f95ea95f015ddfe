import json
import re
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from spacy_propaganda.cli import app
from spacy_propaganda.report.legend import colors
from spacy_propaganda.text.word_count import count_words
from tests.browser import shown_lines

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
    options = ["--group-by", "author", "--title", "Our posts", "-o", "out/posts.html"]
    assert report(RESULTS, *options).exit_code == 0
    page = open_html((tmp_path / "out/posts.html").read_text(encoding="utf-8"))
    expect(page.locator("header")).to_contain_text("Our posts")
    expect(page.locator(".group .name")).to_have_text(["ann", "bo"])


def test_gold_gives_a_submission_its_texts_and_may_cover_a_part(report, open_html, tmp_path):
    submission = [{"id": result["id"], "labels": result["labels"]} for result in RESULTS]
    gold = [{"id": "1", "text": "You clowns", "labels": [SPAN]}]
    assert report(submission, gold=gold).exit_code == 0
    page = open_html((tmp_path / "report.html").read_text(encoding="utf-8"))
    assert shown_lines(page) == ["You clowns"]
    expect(page.locator("header")).to_contain_text("F1 1.000")
    expect(page.locator(".note").first).to_contain_text("leaves out 1 text")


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


def test_an_open_order_of_day_and_month_is_asked_for(report, tmp_path):
    results = [{**RESULTS[0], "posted": "03/04/2024"}, {**RESULTS[1], "posted": "soon"}]
    refused = report(results, "--group-by", "posted:month")
    assert refused.exit_code == 1
    assert "--day-first or --month-first" in refused.output
    for option, month in [("--day-first", "2024-04"), ("--month-first", "2024-03")]:
        result = report(results, "--group-by", "posted:month", option)
        assert "no month for 1 of the 2 texts, such as the one with 'soon'" in result.output
        assert f'"{month}"' in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_a_label_of_the_users_own_has_a_colour_and_a_definition(
    report, open_html, tmp_path, monkeypatch
):
    detector = SimpleNamespace(cfg={"queries": {"Irony": "Saying the opposite"}})
    pipeline = SimpleNamespace(pipeline=[("propaganda", detector)])
    monkeypatch.setattr(import_module("spacy_propaganda.cli.report"), "load", lambda _: pipeline)
    results = [{**RESULTS[0], "labels": [{**SPAN, "technique": "Irony"}]}]
    assert report(results, "--model", "mine").exit_code == 0
    page = open_html((tmp_path / "report.html").read_text(encoding="utf-8"))
    expect(page.locator(".technique")).to_contain_text("Saying the opposite")
    expect(page.locator(".technique")).to_have_css("--color", colors(["Irony"])["Irony"])


def page_data(folder):
    page = (folder / "report.html").read_text(encoding="utf-8")
    return json.JSONDecoder().raw_decode(page, re.search(r'\{"\w+":.*"techniques":', page).start())[
        0
    ]


def test_a_corrected_table_is_shown_as_corrected_and_its_lost_texts_are_counted(tmp_path):
    (tmp_path / "table.csv").write_text(
        "text_number,id,technique,text_fragment,score,start,end,text\n"
        "3,c,loaded language,vile clowns,0.8,9,15,You vile clowns\n"
        "1,a,,,,,,Hello\n"
    )
    assert CliRunner().invoke(app, ["report", "table.csv"]).exit_code == 0
    data = page_data(tmp_path)
    assert [technique["name"] for technique in data["techniques"]] == ["Loaded Language"]
    assert data["rows"][1][1][0][:2] == [4, 15]
    assert "table.csv: 1 texts left out" in (tmp_path / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["doccano-emoji.jsonl", "label-studio-emoji.json", "ptc-2019"])
def test_any_annotations_get_a_report(tmp_path, name):
    path = Path(__file__).parents[1] / "data" / "annotations" / name
    assert CliRunner().invoke(app, ["report", str(path)]).exit_code == 0
    assert list(page_data(tmp_path)["phrases"].values()) == ["corrupt clowns"]


def test_an_empty_text_does_not_count_as_clean(report, tmp_path):
    result = report([{"id": 0, "text": " ", "labels": []}, *RESULTS])
    assert "text is empty: 1 in all" in result.output
    data = page_data(tmp_path)
    assert (len(data["rows"]), data["texts"]) == (2, [[0, "1", "You clowns"], [1, "2", "Hello"]])


@pytest.mark.parametrize("ending", ["jsonl", "csv", "xlsx"])
def test_results_that_0_2_0_wrote_get_their_rates(open_html, tmp_path, ending):
    folder = Path(__file__).parents[1] / "data" / "results-0.2.0"
    written = json.loads((folder / "spans.json").read_bytes())
    spans = sum(len(each["labels"]) for each in written)
    words = sum(count_words(each["text"]) for each in written)
    result = CliRunner().invoke(app, ["report", str(folder / f"spans.{ending}")])
    assert "release 0.2.0" in result.output
    page = open_html((tmp_path / "report.html").read_text(encoding="utf-8"))
    expect(page.locator("#totals")).to_contain_text(f"Spans{spans:,}in {words:,} words")
