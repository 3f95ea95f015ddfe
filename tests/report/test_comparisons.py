import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from spacy_propaganda.formats.results.span_table import defuse
from tests.report.reports import (
    download,
    download_rows,
    expect_listed,
    marking,
    report,
    text_with,
    tick,
)


def test_groups_are_ranked_by_rate_and_a_tiny_one_cannot_lead(open_html):
    records = [
        *[text_with(5, 500, by="long articles")] * 30,
        *[text_with(i % 2, 10, by="posts") for i in range(200)],
        *[text_with(2, 4, by="two lucky posts")] * 2,
        text_with(3, 3, by="one lucky post"),
    ]
    page = open_html(report(records, group_by=["by"]))
    names = page.locator(".group .name")
    expect(names).to_have_text(["posts", "long articles", "two lucky posts", "one lucky post"])
    expect(page.locator(".group b")).to_have_text(["50.0", "10.0", "500", "1,000"])
    expect(page.locator(".group").first).to_contain_text("100 spans in 100 of 200 texts")
    page.select_option("#measure", "share")
    expect(names.first).to_have_text("long articles")


def test_the_ranking_and_the_table_follow_the_ticks(open_html):
    records = [marking("You fool", "fool", by="a")] * 40 + [
        marking("Do it", "it", "Doubt", by="b")
    ] * 30
    page = open_html(report(records, group_by=["by"]))
    expect(page.locator(".matrix tbody td")).to_have_text(
        ["70", "286", "214", "40", "500", "0", "30", "0", "500"]
    )
    expect(page.locator(".matrix .above")).to_have_count(2)
    cells = download_rows(page, "techniques by by")
    assert [(row["by"], row["technique"], row["spans"], row["words"]) for row in cells] == [
        ("a", "Smears", "40", "80"),
        ("a", "Doubt", "0", "80"),
        ("b", "Smears", "0", "60"),
        ("b", "Doubt", "30", "60"),
    ]
    tick(page, "Doubt")
    expect(page.locator(".group .name")).to_have_text(["b", "a"])
    expect(page.locator(".matrix tbody td")).to_have_text(["70", "214", "30", "500", "40", "0"])


def test_a_chosen_group_stays_in_view_when_a_search_misses_it(open_html):
    page = open_html(report(group_by=["source"]))
    page.locator(".group", has_text="radio").click()
    expect_listed(page, "2")
    page.fill("#search", "clowns")
    expect_listed(page)
    expect(page.locator(".group[aria-pressed=true]")).to_contain_text("radio– 0 spans in 0 texts")
    page.get_by_label("Remove the filter source: radio").click()
    expect_listed(page, "007")


def test_the_trend_has_a_true_time_axis_and_a_line_for_each_group(open_html):
    years = [("a", 2010), ("a", 2000), ("a", 2001), ("b", 2001), ("b", None)]
    records = [text_with(10, 100, by=by, when=year) for by, year in years]
    page = open_html(report(records, group_by=["when:year", "by"]))
    points = page.locator(".point")
    first, second, last, other = (float(point.get_attribute("cx")) for point in points.all())
    assert (last - first) / (second - first) == pytest.approx(10, rel=0.01) and other == second
    assert page.locator(".line").first.get_attribute("d").count("M") == 2  # none spans the gap
    rows = download_rows(page, "by year of when and by")
    assert [(row["by"], row["when"]) for row in rows] == [
        *[("a", "2000"), ("a", "2001"), ("a", "2010")],
        *[("b", "2001"), ("b", "(undated)")],
    ]
    page.get_by_label("Split the trend").select_option(label="One line")
    expect(points).to_have_count(3)
    points.nth(1).click()
    expect(page.locator("#list-title")).to_have_text("2 texts")
    page.get_by_label("Filter by year", exact=True).select_option(label="(undated)")
    expect(page.locator("#list-title")).to_have_text("1 text")


def test_frequent_and_distinctive_phrases(open_html):
    records = [
        *[marking(text, text, by="a") for text in ["Fake news!", "FAKE  NEWS", "fake news"] * 3],
        *[marking("It’s evil", "It’s evil", by=by) for by in "a" * 10 + "b" * 20],
        marking("it's evil", "it's evil", by="b"),
    ]
    page = open_html(report(records, group_by=["by"]))
    expect(page.locator("#frequent tbody tr")).to_have_text(["it's evil3131", "fake news99"])
    page.locator(".group", has_text=re.compile("^a")).click()
    expect(page.locator("#frequent tbody th")).to_have_text(["it's evil", "fake news"])
    [row] = download_rows(page, "distinctive phrases")
    assert (row["phrase"], row["texts"], row["texts_elsewhere"]) == ("fake news", "9", "0")
    assert float(row["log_likelihood"]) == pytest.approx(13.4, abs=0.01)  # 2 · 9 · ln(40 / 19)
    assert row["basis"].startswith("posts · all techniques · by: a · pipeline “fast”")
    page.locator("#distinctive").get_by_text("fake news").click()
    expect(page.locator("#list-title")).to_have_text("9 texts")


def test_downloads_keep_the_users_text_as_text(open_html):
    names = ["=1+1", "@ann", "+1 me", "-5", "'=1", 'a "b", c\nd', "<b>&\x07", "Żółć"]
    records = [text_with(1, 4, by=name, year=2020) for name in names]
    page = open_html(report(records, group_by=["by", "year"]))
    assert download(page, "by by", "CSV").startswith(b"\xef\xbb\xbf")
    assert [row["by"] for row in download_rows(page, "by by")] == [defuse(name) for name in names]
    for chart in ["techniques", "by year and by", "by by"]:
        words = "".join(ElementTree.fromstring(download(page, chart, "SVG")).itertext())
        assert "Spans per 1,000 words" in words and "threshold 0.25" in words
    assert "<b>&" in words
