"""CPU time to build a report of 100,000 texts, and to redraw it after each kind of filter."""

import shutil
import statistics
import tempfile
import time
from dataclasses import replace
from itertools import cycle
from pathlib import Path

import typer
from playwright.sync_api import sync_playwright

from spacy_propaganda.formats.results.reading import read_results
from spacy_propaganda.report.build import build_report

from ..recipes.runs import save_results

TEXTS, AUTHORS, ROUNDS = 100_000, 5000, 3
_TYPE = "box => { box.value = '%s'; box.dispatchEvent(new Event('input', {bubbles: true})) }"
_CLICK = "node => node.click()"
_DRAWN = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
FILTERS = {
    "tick a technique": (".technique input", _CLICK),
    "choose a group": (".group", _CLICK),
    "move the slider": ("#confidence", _TYPE % 50),
    "search": ("#search", _TYPE % "the"),
}


def main(results: Path) -> None:
    """The results are repeated as needed, and given authors and three years of dates."""
    records = (
        replace(record, id=i, extra={"author": i % AUTHORS, "posted": 1_600_000_000 + 1000 * i})
        for i, record in zip(range(TEXTS), cycle(list(read_results(results))))
    )
    started = time.process_time()
    pairs = ((record, None) for record in records)
    html = build_report(pairs, title=results.name, group_by=["author", "posted:day"]).page.encode()
    figures = {"build_seconds": time.process_time() - started, "megabytes": len(html) / 1e6}

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = Path(folder, "report.html")
        path.write_bytes(html)
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(path.as_uri())
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})

        def seconds_for(selector: str, action: str) -> float:
            readings = []
            for node, act in [("#clear", _CLICK), (selector, action)]:
                page.locator(node).first.evaluate(act)
                page.evaluate(_DRAWN)
                metrics = session.send("Performance.getMetrics")["metrics"]
                readings += [each["value"] for each in metrics if each["name"] == "ThreadTime"]
            return float(readings[1] - readings[0])

        for name, step in FILTERS.items():
            figures[f"{name}_seconds"] = statistics.median(
                seconds_for(*step) for _ in range(ROUNDS)
            )
    save_results("report-filters", figures)


if __name__ == "__main__":
    typer.run(main)
