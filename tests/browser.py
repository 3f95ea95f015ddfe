import shutil

import pytest
from playwright.sync_api import sync_playwright

WITHOUT_TAGS = """paragraphs => paragraphs.map(paragraph => {
  const copy = paragraph.cloneNode(true);
  copy.querySelectorAll('.tag').forEach(tag => tag.remove());
  return copy.textContent;
})"""


def shown_lines(page):
    """The lines of the page's marked texts, without their tags."""
    return page.locator(".paragraph").evaluate_all(WITHOUT_TAGS)


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=["--disable-gpu", "--disable-quic"]
        )


@pytest.fixture
def page(browser):
    """A page that fails its test on a script error, or on a request that leaves this machine."""
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    faults = []

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    page.route(lambda url: not url.startswith(("file:", "http://127.0.0.1:")), refuse)
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def open_html(page, tmp_path):
    def open_html(html):
        path = tmp_path / "page.html"
        path.write_text(html, encoding="utf-8")
        page.goto(path.as_uri())
        page.locator("propaganda-text .text").first.wait_for(state="attached")
        return page

    return open_html
