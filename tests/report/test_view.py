"""The span view that every page uses, through `render`."""

import shutil
import subprocess

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect
from spacy.tokens import Doc, Span

from spacy_propaganda import render
from spacy_propaganda.techniques import COLORS
from tests.browser import shown_lines
from tests.report.marked import BOXES, NLP, assert_marks_fit, make_doc

TEXT = "These corrupt clowns will ruin our great nation, and they know it.\nWake up, people!"
PARTS = [TEXT, TEXT, "These corrupt clowns", "corrupt clowns", "clowns", "clowns will ruin", "it"]
LONGEST_FIRST = sorted(COLORS, key=len, reverse=True)
WORDS = [
    "a",
    "clowns",
    "Straße",
    "😀",
    "well-known",
    "كلام",
    "שלום",
    "宣传",
    "x" * 50,
    "\n",
    "\r\n",
]


def test_marks_stay_with_their_words_at_any_width(open_html):
    doc = make_doc(TEXT, *zip(PARTS, LONGEST_FIRST))
    page = open_html(render(doc))
    for width in [1280, 768, 500, 414, 375, 320, 200]:
        page.set_viewport_size({"width": width, "height": 900})
        assert_marks_fit(page, doc)


@pytest.mark.parametrize(
    "container",
    [
        "<!doctype html><table><tr><td>An id<td>{}<td>A remark</table>",
        "<table><tr><td style='white-space: nowrap; text-align: right'>{}</table>",
        "<div style='display: flex'><p>An id</p>{}<p>A remark</p></div>",
        "<div style='transform: scale(0.6)'>{}</div>",
        "<div style='zoom: 1.5'>{}</div>",
    ],
)
def test_marks_stay_with_their_words_in_a_container(open_html, container):
    doc = make_doc(TEXT, *zip(PARTS, COLORS))
    page = open_html(container.replace("{}", render(doc)))
    assert page.locator(".text").bounding_box()["width"] > 500
    assert_marks_fit(page, doc)


def test_twenty_techniques_on_the_same_words_stay_readable(open_html, page):
    doc = make_doc(TEXT, *((TEXT[: 20 + 3 * i], name) for i, name in enumerate(COLORS)))
    page.set_viewport_size({"width": 414, "height": 900})
    assert_marks_fit(open_html(render(doc)), doc)


@settings(
    max_examples=20,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.generate],  # shrinking in a browser takes minutes
)
@given(st.lists(st.sampled_from(WORDS), min_size=8, max_size=30), st.data())
def test_any_spans_are_readable_and_cover_their_own_words(open_html, page, words, data):
    doc = Doc(NLP.vocab, words=["So", *words])
    borders = st.sets(st.integers(0, len(doc)), min_size=2, max_size=2).map(sorted)
    drawn = zip(data.draw(st.lists(borders, min_size=1, max_size=6)), COLORS)
    spans = [Span(doc, *border, name) for border, name in drawn]
    doc.spans["propaganda"] = spans = [span for span in spans if span.text.strip()]
    page.set_viewport_size({"width": 360, "height": 900})
    open_html(render(doc))
    assert shown_lines(page) == doc.text.splitlines()
    assert_marks_fit(page, doc)
    for span in spans[:1]:
        page.locator(".tag", has_text=span.label_).dispatch_event("pointerover")
        lit = "".join(page.locator(".lit").all_text_contents())
        assert "".join(lit.split()) == "".join(span.text.split())


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not on PATH")
def test_on_paper_each_tag_follows_the_line_of_its_word(open_html, tmp_path):
    text = " ".join(f"{'and so on ' * (4 + i % 11)}word{i:03}" for i in range(100))
    page = open_html(render(make_doc(text, *((f"word{i:03}", f"tag{i:03}") for i in range(100)))))
    page.pdf(path=tmp_path / "page.pdf", format="A5")
    printed = subprocess.check_output(["pdftotext", "-layout", tmp_path / "page.pdf", "-"])
    pages = [list(filter(str.strip, each.splitlines())) for each in printed.decode().split("\f")]
    assert len(pages) > 4
    pairs = [pair for lines in pages for pair in zip(lines, lines[1:])]
    for i in range(100):
        assert any(f"word{i:03}" in line and f"tag{i:03}" in under for line, under in pairs), i


def test_each_line_keeps_its_break_and_its_direction(open_html):
    doc = make_doc("Read this:\r\n\r\n@ann هؤلاء الخونة يدمرون الوطن", ("الخونة", "Smears"))
    page = open_html(render(doc))
    directions = page.locator(".paragraph").evaluate_all("all => all.map(line => line.dir)")
    assert directions == ["ltr", "ltr", "rtl"]
    word, tag = (page.locator(name).bounding_box() for name in (".piece", ".tag"))
    assert word["x"] > 640
    assert tag["x"] + tag["width"] == pytest.approx(word["x"] + word["width"], abs=1)


@pytest.mark.parametrize(
    "text",
    [
        "هؤلاء الخونة يدمرون الوطن corrupt clowns here وبالكذب يحكمون الناس",
        "He said that הם שקרנים גדולים מאוד and then he left the room",
    ],
)
def test_marks_do_not_reorder_words_of_two_directions(open_html, text):
    def order(doc):
        letters = open_html(render(doc)).locator(".text").evaluate(BOXES)["letters"]
        return sorted(range(len(letters)), key=lambda i: letters[i]["left"])

    unmarked = order(make_doc(text))
    for word in text.split()[2:8]:
        assert order(make_doc(text, (word, "Doubt"))) == unmarked, word


def test_chinese_wraps_between_marks_and_keeps_its_punctuation(open_html, page):
    text = "这些腐败的小丑将摧毁我们伟大的国家！他们说：“醒醒吧，同胞们。”" * 2
    doc = Doc(NLP.vocab, words=list(text), spaces=[False] * len(text))
    borders = [(2, 7), (8, 10), (12, 17), (23, 26), (0, 50)]
    doc.spans["propaganda"] = [Span(doc, *border, name) for border, name in zip(borders, COLORS)]
    page.set_viewport_size({"width": 375, "height": 900})
    assert_marks_fit(open_html(render(doc)), doc)
    letters = page.locator(".text").evaluate(BOXES)["letters"]
    starts = [text[i] for i in range(1, len(text)) if letters[i]["left"] < letters[i - 1]["left"]]
    assert starts and not set(starts) & set("！：，。”")


def test_a_copy_is_the_text_without_its_tags(open_html):
    text = f"{TEXT}\n\nهؤلاء  الخونة"
    page = open_html(render(make_doc(text, *zip([*PARTS, "الخونة"], COLORS))))
    page.locator(".text").select_text()
    page.keyboard.press("ControlOrMeta+C")
    page.set_content("<textarea></textarea>")
    page.press("textarea", "ControlOrMeta+V")
    expect(page.locator("textarea")).to_have_value(text)


def test_search_matches_light_up_across_the_borders_of_spans(open_html):
    page = open_html(render(make_doc("")))
    spans = [{"start": 6, "end": 13, "technique": "Smears", "color": "#ff8fa3"}]
    matches = [{"start": 2, "end": 9}, {"start": 14, "end": 17}]
    page.locator("propaganda-text").evaluate(
        "(view, content) => { view.showing(...content) }", ["😀 the corrupt war", spans, matches]
    )
    assert page.locator("mark").all_text_contents() == ["the ", "cor", "war"]


def test_scores_round_as_in_the_terminal(open_html):
    scores = [0.879, 0.29, 0.285, 0.125, 0.375, 0.625, 0.995, 0.004, 1.0]
    page = open_html(render(make_doc("So", ("So", "Doubt"), score=score) for score in scores))
    in_terminal = [f"{score:.2f}" for score in scores]
    expect(page.locator(".score")).to_have_text([f"{float(x):.0%}" for x in in_terminal])
