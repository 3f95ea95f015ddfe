"""Draw the README's picture of marked text: `python -m scripts.figures.example`."""

import shutil

from playwright.sync_api import sync_playwright

import spacy_propaganda

TEXT = (
    "These corrupt clowns will destroy our great nation!\n"
    "Either you stand with us or you stand with the traitors."
)


def main() -> None:
    view = spacy_propaganda.render(spacy_propaganda.load()(TEXT))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(device_scale_factor=2)
        page.set_content(f'<main style="width: 560px; padding: 14px">{view}</main>')
        page.locator("main").screenshot(path="docs/example.png")


if __name__ == "__main__":
    main()
