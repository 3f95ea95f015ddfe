"""Small results, and ways to read their report."""

import csv
import io
from datetime import date

from playwright.sync_api import expect

from spacy_propaganda.records import Origin, Record, TextSpan
from spacy_propaganda.report.build import build_report

FAST = Origin("fast", "0.3.0", 0.25)
RECORDS = [
    Record(
        "007",
        "Corrupt clowns rule (us)",
        [TextSpan(0, 14, "Smears", 0.9), TextSpan(0, 7, "Doubt", 0.29)],
        extra={"Source": "blog", "posted": "2024-03-05 10:00"},
        origin=FAST,
    ),
    Record(
        2,
        "Take it back",
        [TextSpan(0, 12, "Slogans", 0.6)],
        extra={"Source": "radio", "posted": date(2023, 12, 1)},
        origin=FAST,
    ),
    Record(3, "The bus is late", extra={"Source": "blog", "note": "private remark"}, origin=FAST),
]


def report(records=RECORDS, **options):
    return build_report(((record, None) for record in records), title="posts", **options).page


def text_with(spans, words, **extra):
    """A record of so many words, of which the first `spans` are marked."""
    marked = [TextSpan(4 * i, 4 * i + 3, "Smears", 0.9) for i in range(spans)]
    return Record(1, "bad " * spans + "day " * (words - spans), marked, extra=extra, origin=FAST)


def marking(text, fragment, technique="Smears", **extra):
    start = text.index(fragment)
    span = TextSpan(start, start + len(fragment), technique, 0.9)
    return Record(1, text, [span], extra=extra, origin=FAST)


def expect_listed(page, *ids):
    expect(page.locator(".facts > :first-child")).to_have_text(list(ids))


def expect_totals(page, *figures):
    """The rate, spans, texts and share, then the unread texts and outcomes if there are any."""
    expect(page.locator("#totals b")).to_have_text(list(figures))


def tick(page, technique):
    page.locator(".technique", has_text=technique).click()


def download(page, name, ending):
    with page.expect_download() as started:
        page.get_by_label(f"Download “{name}” as {ending}").click()
    return started.value.path().read_bytes()


def download_rows(page, name):
    text = download(page, name, "CSV").decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))
