"""The model-labelled real passages, as records.

`extra` has each one's document, offset, source, genre, language and group.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path

from spacy_propaganda.records import Record

from . import documents, pointers, real_text

Languages = Collection[str] | None  # None is every language


def training_passages(languages: Languages = ("en",)) -> list[Record]:
    """Without those that are held out or scored, or that repeat a held-out passage."""
    return [
        passage
        for passage in all_labelled(languages)
        if real_text.may_train_on(passage.extra["group"])
        and passage.text not in real_text.held_out_repeats(passage.extra["language"])
    ]


def all_labelled(languages: Languages) -> list[Record]:
    """Not for training: some were labelled before their documents were set aside."""
    return _read(sorted((pointers.REAL / "training").glob("*.jsonl")), languages)


def join_whole_documents(passages: Iterable[Record]) -> list[Record]:
    """Passages that make up a whole document become one record of it; the others stay."""
    by_document = defaultdict(list)
    for passage in passages:
        by_document[passage.extra["document"]].append(passage)
    return [record for parts in by_document.values() for record in _joined(parts)]


def held_out(languages: Languages = ("en",), half: str | None = None) -> dict[str, list[Record]]:
    """Each labeller's answers, by the labeller's name. `extra` also has the half."""
    answers = defaultdict(list)
    for file in sorted((pointers.REAL / "held-out").glob("*.jsonl")):
        for passage in _read([file], languages):
            passage.extra["half"] = real_text.held_out_groups()[passage.extra["group"]]
            if half in (None, passage.extra["half"]):
                answers[file.stem.rpartition(".")[2]].append(passage)
    return dict(answers)


def translations(languages: Languages = None) -> list[Record]:
    """Model-translated training passages. `extra` has the language and the original's id."""
    return [
        Record(
            f"{row['language']}:{row['original']}",
            row["text"],
            pointers.unpack_spans(row["spans"]),
            extra={
                "language": row["language"],
                "genre": "translation",
                "original": row["original"],
            },
        )
        for file in sorted((pointers.REAL / "translated").glob("*.jsonl"))
        for row in pointers.read_rows(file)
        if languages is None or row["language"] in languages
    ]


def _read(files: Iterable[Path], languages: Languages) -> list[Record]:
    prefixes = tuple(f"{source}/" for source in real_text.sources_of(languages))
    rows = (row for file in files for row in pointers.read_rows(file))
    passages = (pointers.follow(row) for row in rows if row["document"].startswith(prefixes))
    return [p for p in passages if languages is None or p.extra["language"] in languages]


def _joined(parts: list[Record]) -> list[Record]:
    parts = sorted(parts, key=lambda part: part.extra["offset"])
    document = documents.by_id(parts[0].extra["document"])
    if [word for part in parts for word in part.text.split()] != document.text.split():
        return parts
    spans = [
        span._replace(start=span.start + part.extra["offset"], end=span.end + part.extra["offset"])
        for part in parts
        for span in part.spans
    ]
    return [replace(pointers.passage(document, 0, len(document.text)), spans=spans)]
