"""`render`, and through it the span view that every page uses."""

from itertools import combinations

import pytest
import spacy
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect
from spacy import displacy
from spacy.tokens import Doc, Span

import spacy_propaganda
from spacy_propaganda.errors import InputError
from spacy_propaganda.formats.docs import record_to_doc
from spacy_propaganda.records import Record, TextSpan
from spacy_propaganda.report.legend import colors
from spacy_propaganda.techniques import COLORS

NLP = spacy.blank("xx")
MARKUP = "</script><!--<img src=x onerror=alert(1)>'\"{{x}}"

# Every tag and bar, and every line's share of every text node.
BOXES = """view => {
  const sheet = view.shadowRoot.querySelector('.text'), text = [];
  for (const paragraph of sheet.querySelectorAll('.paragraph')) {
    const walker = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT), range = new Range();
    while (walker.nextNode()) {
      range.selectNode(walker.currentNode);
      if (walker.currentNode.data.trim()) text.push(...range.getClientRects());
    }
  }
  const box = node => node.getBoundingClientRect();
  const all = name => [...sheet.querySelectorAll(name)].map(n => [n.title, box(n).toJSON()]);
  return {sheet: box(sheet).toJSON(), text: text.map(b => b.toJSON()),
          tags: all('.tag'), bars: all('.bar')};
}"""


def make_doc(text, *spans):
    labels = [TextSpan(at := text.index(part), at + len(part), name, 0.87) for part, name in spans]
    return record_to_doc(NLP, Record(1, text, labels))


def overlap(a, b):
    return all(
        min(a[far], b[far]) - max(a[near], b[near]) > 1
        for near, far in [("left", "right"), ("top", "bottom")]
    )


def assert_readable(page, spans):
    boxes = page.locator("propaganda-text").evaluate(BOXES)
    assert len(boxes["tags"]) == spans
    marks = boxes["tags"] + boxes["bars"]
    for (name, a), (other, b) in combinations(marks, 2):
        assert name == other or not overlap(a, b), (name, other)
    for name, mark in marks:
        assert not any(overlap(mark, line) for line in boxes["text"]), name
        assert mark["left"] >= boxes["sheet"]["left"] - 1, name
        assert mark["right"] <= boxes["sheet"]["right"] + 1, name
        assert mark["bottom"] <= boxes["sheet"]["bottom"] + 1, name


def test_six_stacked_techniques_stay_readable_at_any_width(open_html):
    text = "These corrupt clowns will ruin our great nation, and they know it.\nWake up, people!"
    parts = [text, text, "These corrupt clowns", "corrupt clowns", "clowns", "clowns will ruin"]
    page = open_html(spacy_propaganda.render(make_doc(text, *zip(parts, COLORS))))
    assert_readable(page, 6)
    page.set_viewport_size({"width": 316, "height": 900})
    expect(page.locator(".text")).to_have_css("width", "300px")
    assert_readable(page, 6)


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


@settings(
    derandomize=True,
    max_examples=20,
    deadline=None,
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
    open_html(spacy_propaganda.render(doc))
    assert "".join(page.locator(".paragraph").all_text_contents()) == doc.text
    assert_readable(page, len(spans))
    for span in spans[:1]:
        page.locator(".tag", has_text=span.label_).dispatch_event("pointerenter")
        assert "".join(page.locator(".lit").all_text_contents()) == "".join(span.text.split())


def test_each_line_keeps_its_break_and_its_direction(open_html):
    doc = make_doc("Read this:\r\n\r\n@ann هؤلاء الخونة يدمرون الوطن", ("الخونة", "Smears"))
    page = open_html(spacy_propaganda.render(doc))
    directions = page.locator(".paragraph").evaluate_all("all => all.map(line => line.dir)")
    assert directions == ["ltr", "ltr", "rtl"]
    word, tag = (page.locator(name).bounding_box() for name in (".paragraph span", ".tag"))
    assert word["x"] > 640
    assert tag["x"] + tag["width"] == pytest.approx(word["x"] + word["width"], abs=1)


def test_texts_and_labels_stay_text_in_several_outputs_on_one_page(open_html):
    page = open_html(spacy_propaganda.render(make_doc(MARKUP, (MARKUP, MARKUP))) * 2)
    expect(page.locator(".paragraph")).to_have_text([MARKUP] * 2)
    expect(page.locator(".tag")).to_have_text([MARKUP + "87%"] * 2)
    assert page.locator("img").count() == 0


def test_a_notebook_gets_html_that_reads_without_scripts():
    html = spacy_propaganda.render(make_doc("You <clowns>", ("clowns", "Smears")))._repr_html_()
    assert "You &lt;clowns&gt;" in html
    assert "<b>Smears</b>: <bdi>clowns</bdi>" in html


def test_render_names_what_is_wrong_with_its_input():
    with pytest.raises(InputError, match="takes a Doc"):
        spacy_propaganda.render("a text")
    with pytest.raises(InputError, match="no spans under 'sc'.*propaganda"):
        spacy_propaganda.render(make_doc("a text"), spans_key="sc")


def test_custom_labels_get_distinct_colours_in_any_order():
    labels = ["Smears", *(f"label {i}" for i in range(24))]
    assert len(set(colors(labels).values())) == len(labels)
    assert colors(labels) == colors(reversed(labels))
    assert colors(labels)["Smears"] == COLORS["Smears"]
    assert len(colors(map(str, range(100)))) == 100


@pytest.mark.parametrize("technique", COLORS)
def test_plain_displacy_has_a_colour_for(technique):
    doc = make_doc("Some words", ("words", technique))
    html = displacy.render(doc, style="span", options={"spans_key": "propaganda"})
    assert [name for name, color in COLORS.items() if color in html] == [technique]
