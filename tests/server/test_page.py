import pytest
import spacy
from playwright.sync_api import expect

from spacy_propaganda.report.legend import colors
from spacy_propaganda.server.messages import MAX_CHARACTERS
from spacy_propaganda.server.page import home_page
from spacy_propaganda.techniques import DEFINITIONS
from tests.browser import shown_lines


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    patterns = [{"label": "Smears", "pattern": "clowns"}, {"label": "Irony", "pattern": "genius"}]
    nlp.add_pipe("span_ruler", config={"spans_key": "propaganda"}).add_patterns(patterns)
    return nlp


@pytest.fixture
def send(page, url):
    page.goto(url)

    def send(text):
        page.fill("#text", text)
        page.click("#send")

    return send


def test_a_pasted_text_is_shown_with_its_spans(send, page):
    send("You clowns.\n<b>What a genius you are</b>, clowns!")
    expect(page.locator("#summary")).to_have_text("2 techniques in 3 spans")
    assert shown_lines(page) == ["You clowns.", "<b>What a genius you are</b>, clowns!"]
    expect(page.locator(".entry")).to_have_text([f"Smears2{DEFINITIONS['Smears']}", "Irony1"])
    color = page.locator(".tag", has_text="Irony").evaluate(
        "tag => tag.style.getPropertyValue('--color')"
    )
    assert color == colors(["Irony"])["Irony"]


def test_an_own_label_is_defined_by_its_query(page):
    nlp = spacy.blank("en")
    nlp.add_pipe("mrc_span_detector").add_label("Irony", "Saying the opposite")
    page.set_content(home_page(nlp))
    expect(page.locator(".entry")).to_have_text(["IronySaying the opposite"])


@pytest.mark.parametrize("text", ["", " \n"])
def test_an_empty_box_gets_no_result(send, page, text):
    send(text)
    expect(page.locator("#error")).to_contain_text("The box is empty")
    expect(page.locator("#result")).to_be_hidden()
    page.click("#example")
    expect(page.locator("#summary")).to_have_text("1 technique in 1 span")
    expect(page.locator("#error")).to_be_hidden()


def test_a_result_never_stands_under_another_text(send, page):
    send("You clowns")
    expect(page.locator(".tag")).to_have_count(1)
    page.fill("#text", "You genius")
    expect(page.locator("#result")).to_be_hidden()
    expect(page.locator(".entry b")).to_have_text(["", ""])

    held = []
    page.route("**/detect", lambda route: held.append(route), times=1)
    page.click("#send")
    expect(page.locator("#summary")).to_have_text("Reading the text…")
    expect(page.locator(".tag")).to_have_count(0)
    with page.expect_event("requestfailed"):
        send("The bus is late.")
    expect(page.locator("#summary")).to_have_text("No technique found")
    expect(page.locator("#error")).to_be_hidden()


def test_a_text_in_an_unread_language_is_not_called_clean(send, page):
    send("Diese korrupten Politiker werden unser großes Land zerstören!")
    expect(page.locator("#summary")).to_have_text("The pipeline cannot read this text")
    expect(page.locator("#unread")).to_contain_text("German")
    send("The bus is late.")
    expect(page.locator("#summary")).to_have_text("No technique found")
    expect(page.locator("#unread")).to_be_hidden()


def test_a_text_past_the_limit_is_refused(send, page):
    send("a " * (MAX_CHARACTERS // 2 + 1))
    expect(page.locator("#error")).to_contain_text("too long")
    expect(page.locator("#result")).to_be_hidden()
