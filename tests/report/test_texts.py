import pytest
from playwright.sync_api import expect

from spacy_propaganda.records import Record, TextSpan
from spacy_propaganda.techniques import DEFINITIONS
from tests.browser import shown_lines
from tests.report.reports import expect_listed, expect_totals, marking, report, text_with, tick

LONG = Record(
    "long",
    "😀 calm " * 1000 + "clowns" + " calm" * 1000,
    [TextSpan(7000, 7006, "Smears", 0.5), TextSpan(7007, 7011, "Doubt", 0.3)],
)


def test_the_slider_filters_texts_and_totals(open_html):
    page = open_html(report())
    page.fill("#confidence", "60")
    expect(page.locator(".tag")).to_have_text(["Smears90%", "Slogans60%"])
    page.fill("#confidence", "61")
    expect_totals(page, "90.9", "1", "3", "33%")


def test_search_finds_whole_words_in_any_spelling_and_lights_them(open_html):
    texts = [
        "😀 WAR, software, wars",
        "Don’t  go (now)",
        "cafe\u0301 f*ck",
        "Война войнами",
        "反对战争吧",
    ]
    page = open_html(report([marking(text, text) for text in texts]))
    for query, matches in {
        "war": ["WAR"],
        "war*": ["WAR", "wars"],
        "*ware": ["software"],
        "don't go (": ["Don’t  go ("],
        "CAFÉ": ["cafe\u0301"],
        "f*ck": ["f*ck"],
        "война": ["Война"],
        "战争": ["战争"],
        "soft": [],
    }.items():
        page.fill("#search", query)
        expect(page.locator("mark")).to_have_text(matches)
        expect(page.locator("#list-title")).to_have_text("1 text" if matches else "0 texts")


def test_a_text_without_the_ticked_technique_is_not_drawn_clean(open_html):
    page = open_html(report())
    tick(page, "Smears")
    expect(page.locator(".caution")).to_have_text("1 span hidden by the filters")
    page.select_option("#show", label="Without a ticked technique")
    expect_listed(page, "2", "3")
    expect(page.locator(".tag")).to_have_text(["Slogans60%"])
    page.fill("#search", "3")
    expect_listed(page, "3")


def test_a_long_text_opens_at_its_first_span_and_stays_open_under_the_slider(open_html):
    page = open_html(report([LONG, *[text_with(1, 3)] * 30]))
    assert "clowns" in shown_lines(page)[0] and len(shown_lines(page)[0]) < 1300
    page.get_by_text("Show the whole text").click()
    article = page.locator("article").first
    expect(article).to_be_focused()
    top = article.bounding_box()["y"]
    for confidence, hidden in [("40", "1 span"), ("60", "2 spans")]:
        page.fill("#confidence", confidence)
        expect(article).to_contain_text(f"{hidden} hidden")
        assert shown_lines(page)[0] == LONG.text
        assert article.bounding_box()["y"] == pytest.approx(top, abs=1)


def test_the_focus_survives_buttons_and_stays_clear_of_the_filter_bar(open_html):
    page = open_html(report([text_with(1, 3, by=i) for i in range(50)], group_by=["by"]))
    for pressed, focused in [
        ("#more-group-0", "#group-0-12"),
        ("#group-0-3", "#group-0-3"),
        ("#chip-group-0", "#clear"),
        ("#next", "#list-title"),
    ]:
        page.press(pressed, "Enter")
        expect(page.locator(focused)).to_be_focused()
    page.focus("#group-0-35")
    for _ in range(36):
        page.keyboard.press("Shift+Tab")
        page.wait_for_function(
            "() => document.activeElement.getBoundingClientRect().top"
            " >= document.getElementById('filters').getBoundingClientRect().bottom"
        )


def test_on_a_phone_the_techniques_come_first_and_no_name_is_cut(open_html, page):
    page.set_viewport_size({"width": 360, "height": 740})
    name = "The Committee for Very Long Names " + "x" * 60
    records = [marking("You fool", "fool", each, by=name, year=2020) for each in DEFINITIONS]
    open_html(report(records, group_by=["by", "year"]))
    assert page.locator("#techniques").bounding_box()["y"] < 740
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    is_whole = "(nodes) => nodes.every((node) => node.scrollWidth <= node.clientWidth)"
    assert page.locator(".name, .facts > *").evaluate_all(is_whole)
