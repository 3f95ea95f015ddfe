"""Save the worked example's charts from its report, with the page's own download buttons."""

import shutil
from pathlib import Path

import typer
from playwright.sync_api import sync_playwright

CHARTS = {
    "by year and president": Path("docs/state-of-the-union.svg"),
    "by president": Path("docs/state-of-the-union-presidents.svg"),
}


def main(report: Path) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(report.resolve().as_uri())
        page.get_by_label("Leave out unreliable techniques").check()
        for chart, path in CHARTS.items():
            with page.expect_download() as download:
                page.get_by_label(f"Download “{chart}” as SVG").click()
            download.value.save_as(path)


if __name__ == "__main__":
    typer.run(main)
