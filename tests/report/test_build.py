from datetime import date

import pytest
from playwright.sync_api import expect

from spacy_propaganda.errors import InputError
from spacy_propaganda.records import Record, TextSpan
from spacy_propaganda.report import build
from spacy_propaganda.report.groups import Grouping
from spacy_propaganda.report.outcomes import marks
from spacy_propaganda.techniques import DEFINITIONS

RECORDS = [
    Record(
        "007",
        "Corrupt clowns rule (us)",
        [TextSpan(0, 14, "Smears", 0.9), TextSpan(0, 7, "Doubt", 0.29)],
        extra={"Source": "blog", "posted": "2024-03-05 10:00"},
    ),
    Record(
        2,
        "Take it back",
        [TextSpan(0, 12, "Slogans", 0.6)],
        extra={"Source": "radio", "posted": date(2023, 12, 1)},
    ),
    Record(3, "The bus is late", extra={"Source": "blog", "note": "private remark"}),
]


def report(records=RECORDS, **options):
    return build.build_report(((record, None) for record in records), title="posts", **options)


def expect_listed(page, *ids):
    expect(page.locator(".facts > :first-child")).to_have_text(list(ids))


def test_the_legend_defines_counts_and_filters(open_html):
    page = open_html(report())
    expect(page.locator("#totals b")).to_have_text(["3", "2", "3"])
    slogans = page.locator(".technique", has_text="Slogans")
    expect(slogans).to_contain_text(DEFINITIONS["Slogans"])
    expect(slogans.locator(".amount")).to_have_text("1 · 33%")
    slogans.click()
    expect_listed(page, "2")
    page.click("#clear")
    expect_listed(page, "007", "2")


def test_slider_and_search_filter_texts_and_totals(open_html):
    page = open_html(report())
    page.fill("#confidence", "60")
    expect(page.locator(".tag")).to_have_text(["Smears90%", "Slogans60%"])
    page.fill("#confidence", "61")
    expect(page.locator("#totals b")).to_have_text(["3", "1", "1"])
    page.click("#clear")
    for words in ["RULE  (us", "007"]:
        page.fill("#search", words)
        expect_listed(page, "007")
    page.fill("#search", "bus")
    page.select_option("#show", "unmarked")
    expect_listed(page, "3")


def test_groups_are_charted_and_filter_the_rest(open_html):
    page = open_html(report(group_by=["source", "posted:month"]))
    months = ["2023-12100% of 1", "2024-03100% of 1", "(empty)0% of 1"]
    expect(page.locator(".group")).to_have_text(["blog50% of 2", "radio100% of 1", *months])
    page.locator(".group", has_text="radio").click()
    expect_listed(page, "2")
    expect(page.locator(".group")).to_have_text(["blog50% of 2", "radio100% of 1", months[0]])


def test_a_span_becomes_a_miss_when_the_slider_hides_its_hit(open_html):
    gold = Record("007", RECORDS[0].text, [TextSpan(0, 14, "Smears"), TextSpan(15, 19, "Slogans")])
    scores = {"precision": 0.5, "recall": 0.5, "f1": 0.5}
    page = open_html(build.build_report([(RECORDS[0], gold)], title="posts", scores=scores))
    assert sorted(page.locator(".tag").all_text_contents()) == [
        "Doubt29%false alarm",
        "Slogansmiss",
        "Smears90%hit",
    ]
    expect(page.locator("#totals b")).to_have_text(["1", "1", "2", "1", "1", "1"])
    page.fill("#confidence", "91")
    expect(page.locator("#totals b")).to_have_text(["1", "0", "0", "0", "2", "0"])


def test_a_technique_that_gold_did_not_label_is_no_false_alarm():
    gold = Record(1, RECORDS[0].text, unlabelled=("Smears",))
    assert [mark.outcome for mark in marks(RECORDS[0].spans, gold)] == [None, "false alarm"]


def test_everything_from_the_user_stays_text(open_html):
    markup = "</script><!--<img src=x onerror=alert(1)>"
    record = Record(markup, markup + " \ud83d", [TextSpan(0, 5, markup)], extra={markup: markup})
    page = open_html(build.build_report([(record, None)], title=markup, group_by=[markup]))
    for place in ["header", ".paragraph", ".tag", ".technique", ".group", ".facts"]:
        expect(page.locator(place)).to_contain_text(markup)
    assert page.locator("img").count() == 0
    expect(page.locator("#confidence")).to_be_hidden()


def test_columns_that_are_not_charted_stay_out_of_the_page():
    assert "private remark" not in report(group_by=["source"])


def test_a_long_text_opens_at_its_first_span(open_html):
    text = "😀 calm " * 1000 + "clowns" + " calm" * 1000
    page = open_html(report([Record(1, text, [TextSpan(7000, 7006, "Smears", 0.9)])]))
    expect(page.locator(".paragraph span")).to_have_text("clowns")
    assert len(page.locator(".paragraph").text_content()) < 1300
    page.get_by_text("Show the whole text").click()
    expect(page.locator(".paragraph")).to_have_text(text)


def test_100_000_texts_are_paged_and_searched(open_html):
    labels = [TextSpan(0, 4, "Doubt", 0.8)]
    records = (Record(i, f"post {i}.", labels, extra={"by": i % 5000}) for i in range(100_000))
    page = open_html(report(records, group_by=["by"]))
    page.click("#next")
    expect(page.locator("#position")).to_have_text("26–50 of 100,000")
    expect(page.locator("#groupings")).to_contain_text("largest 12 of 5,000")
    page.fill("#search", "post 99999.")
    expect_listed(page, "99999")


def test_texts_that_do_not_fit_are_counted_and_declared(open_html, monkeypatch):
    monkeypatch.setattr(build, "MAX_CHARACTERS", 120)
    page = open_html(report([RECORDS[1]] * 100))
    expect(page.locator("#totals b")).to_have_text(["100"] * 3)
    expect(page.locator("#list-title")).to_have_text("10 texts")
    expect(page.locator(".note")).to_contain_text("a random 10 and leave out 90")


def test_too_many_texts_or_none_are_refused(monkeypatch):
    monkeypatch.setattr(build, "MAX_TEXTS", 2)
    with pytest.raises(InputError, match="at most 2 texts"):
        report()
    with pytest.raises(InputError, match="no texts"):
        report([])


def test_a_wrong_column_or_an_ambiguous_date_is_named():
    with pytest.raises(InputError, match="No column 'author'.*Source.*posted.*note"):
        report(group_by=["author"])
    with pytest.raises(InputError, match="record 1.*'03/04/2024' is not a date"):
        Grouping("posted:month").index(Record(1, "", extra={"posted": "03/04/2024"}))
