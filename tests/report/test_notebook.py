"""`render`, and spaCy's own viewer."""

import pytest
from playwright.sync_api import expect
from spacy import displacy

import spacy_propaganda
from spacy_propaganda.errors import InputError
from spacy_propaganda.report.legend import colors
from spacy_propaganda.techniques import COLORS
from tests.browser import shown_lines
from tests.report.marked import make_doc

MARKUP = "</script></pre><!--<img src=x onerror=alert(1)>'\"{{x}}"

# The text in which MathJax would look for formulas, by either of its two rules.
OPEN_TO_MATHJAX = """(body, skipped) => {
  const copy = body.cloneNode(true);
  copy.querySelectorAll(skipped).forEach(node => node.remove());
  return copy.textContent.trim();
}"""


def test_texts_and_labels_stay_text_in_several_outputs_on_one_page(open_html):
    page = open_html(spacy_propaganda.render(make_doc(MARKUP, (MARKUP, MARKUP))) * 2)
    assert shown_lines(page) == [MARKUP] * 2
    expect(page.locator(".tag")).to_have_text([MARKUP + "87%"] * 2)
    assert page.locator("img").count() == 0


def test_several_docs_are_shown_in_order_with_one_script(open_html):
    docs = [make_doc("You clowns", ("clowns", "Smears")), make_doc("A bus"), make_doc("")]
    html = spacy_propaganda.render(doc for doc in docs)
    assert html == spacy_propaganda.render(docs)
    assert html.count("<script") == 1
    page = open_html(html)
    assert shown_lines(page) == ["You clowns", "A bus"]
    assert [view.locator(".tag").count() for view in page.locator(".text").all()] == [1, 0, 0]


@pytest.mark.parametrize("skipped", ["pre", ".mathjax_ignore"])
def test_an_untrusted_notebook_shows_the_spans_and_no_formula(page, skipped):
    text = "\nFrom $5 and $10, you <clowns>"
    html = spacy_propaganda.render(make_doc(text, ("$5 and $10", "$a$")))._repr_html_()
    sanitised = html.partition("<script")[0].replace("propaganda-text", "span")
    page.set_content(sanitised)
    assert page.locator("pre").all_text_contents() == [text, "$a$ $5 and $10"]
    assert page.locator("body").evaluate(OPEN_TO_MATHJAX, skipped) == ""


def test_own_labels_have_a_colour_and_a_definition(open_html):
    doc = make_doc("Oh, great plan", ("Oh", "Irony"), ("great", "Praise"), ("plan", "Other"))
    doc.spans["propaganda"].attrs["definitions"] = {"Irony": "The opposite", "Praise": "Old"}
    page = open_html(spacy_propaganda.render(doc, definitions={"Praise": "Kind words"}))
    drawn = page.locator(".tag").evaluate_all(
        "tags => tags.map(tag => [tag.title, tag.style.getPropertyValue('--color')])"
    )
    color_of = colors(["Irony", "Praise", "Other"])
    assert dict(drawn) == {
        "Irony: The opposite": color_of["Irony"],
        "Praise: Kind words": color_of["Praise"],
        "Other": color_of["Other"],
    }


def test_render_names_what_is_wrong_with_its_input():
    with pytest.raises(InputError, match="takes a Doc"):
        spacy_propaganda.render("a text")
    with pytest.raises(InputError, match="not str"):
        spacy_propaganda.render([make_doc("a text"), "a text"])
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
