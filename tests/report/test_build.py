from dataclasses import replace

import pytest
from playwright.sync_api import expect

from spacy_propaganda.bundled import BUNDLED
from spacy_propaganda.errors import InputError
from spacy_propaganda.records import Origin, Record, TextSpan
from spacy_propaganda.report import build
from spacy_propaganda.report.outcomes import marks
from spacy_propaganda.techniques import DEFINITIONS
from tests.report.reports import (
    RECORDS,
    expect_listed,
    expect_totals,
    marking,
    report,
    text_with,
    tick,
)


def test_the_legend_defines_counts_and_filters(open_html):
    page = open_html(report())
    expect_totals(page, "273", "3", "3", "67%")  # 3 spans in 11 words
    slogans = page.locator(".technique", has_text="Slogans")
    expect(slogans).to_contain_text(DEFINITIONS["Slogans"])
    expect(slogans).to_contain_text("1 span in 1 of 3 texts")
    expect(slogans.locator(".amount b")).to_have_text("90.9")
    page.select_option("#measure", "share")
    expect(slogans.locator(".amount b")).to_have_text("33%")
    slogans.click()
    expect_listed(page, "2")
    page.click("#clear")
    expect_listed(page, "007", "2")
    expect(page.locator("#measure")).to_have_value("share")


def test_the_page_names_its_pipeline_and_can_leave_out_what_that_gets_wrong(open_html):
    hard = min(BUNDLED["fast"].unreliable)
    records = [marking("All do", "All", hard), marking("You fool", "fool", "Loaded Language")]
    page = open_html(report(records))
    expect(page.locator("header")).to_contain_text("pipeline “fast”, threshold 0.25")
    expect(page.locator(".technique:has(.unreliable) bdi")).to_have_text(hard)
    page.check("#no-unreliable")
    expect_totals(page, "250", "1", "2", "50%")


@pytest.mark.parametrize(
    ("origin", "note"),
    [(Origin("fast", "0.3.0", 0.5), "mix pipelines or thresholds"), (None, "release 0.2.0")],
)
def test_results_that_may_not_be_comparable_say_so(origin, note):
    assert note not in report()
    assert note in report([replace(RECORDS[0], origin=origin), RECORDS[1]])


def test_quoted_spans_can_be_left_out(open_html):
    records = [
        marking('She said "they are clowns".', "clowns"),
        marking("They are clowns", "clowns"),
    ]
    page = open_html(report(records))
    expect_totals(page, "250", "2", "2", "100%")
    page.check("#no-quoted")
    expect_totals(page, "125", "1", "2", "50%")


def test_unread_texts_are_counted_and_enter_no_rate(open_html):
    russian = replace(marking("Они все врут", "врут", by="b"), id="r", unread_language="ru")
    page = open_html(report([text_with(1, 10, by="a"), russian], group_by=["by"]))
    expect_totals(page, "100", "1", "1", "100%", "1")
    expect(page.locator("#totals")).to_contain_text("Russian 1")
    expect(page.locator(".note").first).to_contain_text("leave out 1 of the 2 texts")
    expect(page.locator(".group").last).to_have_text("b– 1 not read")
    page.select_option("#show", "unmarked")
    expect_listed(page)
    page.select_option("#show", "unread")
    expect_listed(page, "r")


def test_a_span_becomes_a_miss_when_the_slider_hides_its_hit(open_html):
    gold = Record("007", RECORDS[0].text, [TextSpan(0, 14, "Smears"), TextSpan(15, 19, "Slogans")])
    scores = {"precision": 0.5, "recall": 0.5, "f1": 0.5}
    page = open_html(build.build_report([(RECORDS[0], gold)], title="posts", scores=scores).page)
    assert sorted(page.locator(".tag").all_text_contents()) == [
        "Doubt29%false alarm",
        "Slogansmiss",
        "Smears90%hit",
    ]
    expect_totals(page, "500", "2", "1", "100%", "1", "1", "1")
    page.fill("#confidence", "91")
    expect_totals(page, "0", "0", "1", "0%", "0", "2", "0")


def test_a_technique_that_gold_did_not_label_is_no_false_alarm():
    gold = Record(1, RECORDS[0].text, unlabelled=("Smears",))
    assert [mark.outcome for mark in marks(RECORDS[0].spans, gold)] == [None, "false alarm"]


def test_everything_from_the_user_stays_text(open_html):
    markup = "</script><!--<img src=x onerror=alert(1)>"
    spans = [TextSpan(0, len(markup), markup)]
    extra = {markup: markup, "year": 2020}
    record = Record(
        markup, markup + " \ud83d", spans, extra=extra, origin=Origin(markup, "1", None)
    )
    pairs = [(record, None)]
    page = open_html(build.build_report(pairs, title=markup, group_by=[markup, "year"]).page)
    places = "header .paragraph .tag .technique .group .facts .matrix .plot #frequent"
    for place in places.split():
        expect(page.locator(place)).to_contain_text(markup)
    assert page.locator("img").count() == 0
    expect(page.locator("#confidence")).to_be_hidden()


def test_columns_that_are_not_charted_stay_out_of_the_page():
    assert "private remark" not in report(group_by=["source"])


def test_results_without_a_span_or_a_word_make_a_page(page):
    page.set_content(
        report([Record(1, "?!", extra={"a": "x", "year": 2020})], group_by=["a", "year"])
    )
    expect_totals(page, "–", "0", "1", "0%")
    expect(page.locator("#techniques")).to_contain_text("None was found.")


def test_100_000_texts_are_paged_and_searched(open_html):
    spans = [TextSpan(0, 4, "Doubt", 0.8)]
    records = (Record(i, f"post {i}.", spans, extra={"by": i % 5000}) for i in range(100_000))
    page = open_html(report(records, group_by=["by"]))
    page.click("#next")
    expect(page.locator("#position")).to_have_text("26–50 of 100,000")
    expect(page.locator(".groups")).to_contain_text("first 12 of 5,000")
    page.fill("#search", "post 99999.")
    expect_listed(page, "99999")


def test_texts_that_do_not_fit_are_counted_and_declared(open_html, monkeypatch):
    monkeypatch.setattr(build, "MAX_CHARACTERS", 120)
    page = open_html(report([RECORDS[1]] * 100))
    tick(page, "Slogans")
    expect_totals(page, "333", "100", "100", "100%")
    expect(page.locator("#frequent tbody tr")).to_have_text("take it back100100")
    expect(page.locator("#list-title")).to_have_text("10 texts of the sample")
    expect(page.locator(".note:visible")).to_contain_text("a random 10 and leave out 90")
    page.fill("#search", "back")
    expect(page.locator("#sample-note:visible")).to_contain_text("rest on the random 10 texts")


def test_too_many_texts_or_none_are_refused(monkeypatch):
    monkeypatch.setattr(build, "MAX_TEXTS", 2)
    with pytest.raises(InputError, match="at most 2 texts"):
        report()
    with pytest.raises(InputError, match="no texts"):
        report([])
