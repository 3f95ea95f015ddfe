"""Which real documents may be trained on, and which are held out or scored."""

import hashlib
from collections.abc import Collection, Iterator
from functools import cache
from typing import Any

import srsly

from . import documents, pointers
from .documents import Document
from .repeats import Repeats

HALVES = ("calibration", "scored")
# The percentage of each human-labelled set's documents that is only scored. Never change these.
SCORED_PERCENT = {"armpro": 50, "roman-urdu": 30, "slavic": 30, "unlp-2025": 25}
_ENGLISH_ONLY = ("un-debates", "gum", "abc-news", "sotu", "reddit-fallacies")
_WITHOUT_ENGLISH = ("slavic", "unlp-2025")


def is_scored(source: str, key: str) -> bool:
    """Whether a document of a human-labelled set is in the part that is only scored.

    The key is ArMPro's `page_id`, the Slavic `filename`, or the `id` in the other two sets.
    """
    number = int(hashlib.sha256(f"{source}/{key}".encode()).hexdigest(), 16)
    return number % 100 < SCORED_PERCENT[source]


def may_train_on(group: str) -> bool:
    """A group is a source, a slash and a key. Human labels must pass this test too."""
    source, _, key = group.partition("/")
    return group not in held_out_groups() and not (
        source in SCORED_PERCENT and is_scored(source, key)
    )


@cache
def held_out_groups() -> dict[str, str]:
    """Each held-out group, and the half that it belongs to."""
    halves: Any = srsly.read_json(pointers.REAL / "held-out-groups.json")
    return {group: half for half in HALVES for group in halves[half]}


@cache
def held_out_repeats(language: str) -> Repeats:
    rows = pointers.read_rows(pointers.REAL / "held-out-passages.jsonl")
    return Repeats(pointers.follow(row).text for row in rows if row["language"] == language)


def training_documents(languages: Collection[str] | None = ("en",)) -> list[Document]:
    """Unlabelled text, in every language for None. Nothing here repeats a held-out passage."""
    return [
        document
        for document in _documents(languages)
        if may_train_on(document.group) and document.text not in held_out_repeats(document.language)
    ]


def held_out_documents(
    languages: Collection[str] | None = ("en",), half: str | None = None
) -> list[Document]:
    halves = (half,) if half else HALVES
    return [d for d in _documents(languages) if held_out_groups().get(d.group) in halves]


def parallel_sentences() -> list[dict[str, str]]:
    """Each sentence of NTREX's held-out articles, by language."""
    sentences: dict[tuple[str, int], dict[str, str]] = {}
    for document in documents.read("ntrex").values():
        if document.group in held_out_groups():
            for number, line in enumerate(document.text.split("\n")):
                sentences.setdefault((document.group, number), {})[document.language] = line
    return list(sentences.values())


def sources_of(languages: Collection[str] | None) -> list[str]:
    """So that work on English needs no archive without English, and the reverse."""
    if languages is None:
        return list(documents.READERS)
    if set(languages) == {"en"}:
        return [source for source in documents.READERS if source not in _WITHOUT_ENGLISH]
    return [s for s in documents.READERS if "en" in languages or s not in _ENGLISH_ONLY]


def _documents(languages: Collection[str] | None) -> Iterator[Document]:
    for source in sources_of(languages):
        for document in documents.read(source).values():
            if languages is None or document.language in languages:
                yield document
