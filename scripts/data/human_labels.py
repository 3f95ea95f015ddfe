"""Five sets in other languages that people labelled. `extra` has each text's language and group.

Only three are trained on: UNLP's spans have no technique, and the Slavic techniques have no spans.
"""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from spacy_propaganda.formats.annotations.reading import read_annotations
from spacy_propaganda.records import Record, TextSpan
from spacy_propaganda.techniques import DEFINITIONS, official_name

from . import archives, real_text, sources

WITH_TECHNIQUES = ("wanlp", "armpro", "roman-urdu")
ANY_TECHNIQUE = "any"
# ArMPro's Appeal to Values is only loosely this, so its absence there says nothing.
_NOT_IN_ARMPRO = ("Glittering generalities (Virtue)",)


def training() -> list[Record]:
    """Without the spans of techniques that are not ours."""
    return [
        replace(record, spans=[span for span in record.spans if span.technique in DEFINITIONS])
        for name in WITH_TECHNIQUES
        for record in read(name)
        if real_text.may_train_on(record.extra["group"]) and not _is_scored(record)
    ]


def scored(name: str) -> list[Record]:
    """Techniques that are not ours stay, under their own names: missing them counts."""
    return list(filter(_is_scored, read(name)))


@cache
def read(name: str) -> list[Record]:
    return list(READERS[name]())


def _is_scored(record: Record) -> bool:
    source, _, key = record.extra["group"].partition("/")
    return key == "dev" if source == "wanlp" else real_text.is_scored(source, key)


def _wanlp() -> Iterator[Record]:
    for part in ("train", "dev"):
        for tweet in read_annotations(sources.assets() / "wanlp2022" / f"task2_{part}.json"):
            yield _record(f"wanlp/{part}", tweet.id, "ar", tweet.text, tweet.spans)


def _armpro() -> Iterator[Record]:
    [content] = archives.read("armpro").values()
    for row in map(json.loads, content.splitlines()):
        group, spans = f"armpro/{row['page_id']}", _spans(row["labels"], "start", "end")
        record = _record(group, row["paragraph_id"], "ar", row["paragraph"], spans)
        yield replace(record, unlabelled=_NOT_IN_ARMPRO)


def _roman_urdu() -> Iterator[Record]:
    [content] = archives.read("roman-urdu").values()
    for key, row in json.loads(content).items():
        spans = _spans(row["labels"], "start_index", "end_index")
        yield _record(f"roman-urdu/{key}", key, "ur-Latn", row["text"], spans)


def _unlp() -> Iterator[Record]:
    import pyarrow.parquet  # here, because it is slow to import

    [content] = archives.read("unlp-2025").values()
    for row in pyarrow.parquet.ParquetFile(io.BytesIO(content)).read().to_pylist():
        spans = [TextSpan(start, end, ANY_TECHNIQUE) for start, end in row["trigger_words"] or []]
        yield _record(f"unlp-2025/{row['id']}", row["id"], row["lang"], row["content"], spans)


def _slavic() -> Iterator[Record]:
    """A sentence with a technique is one span."""
    for path, content in archives.read("slavic").items():
        language = path.split("/")[-2].lower()
        for row in csv.DictReader(io.StringIO(content.decode(), newline="")):
            text, group = row["content"], f"slavic/{row['filename']}"
            spans = [TextSpan(0, len(text), ANY_TECHNIQUE)] * (row["techniques"] != "[]")
            yield _record(group, row["start"], language, text, spans)


def _spans(labels: Iterable[dict[str, Any]], start: str, end: str) -> list[TextSpan]:
    names = {"Appeal_to_Hypocrisy": "Whataboutism"}  # by our definition, it is
    return [
        TextSpan(
            int(label[start]),
            int(label[end]),
            names.get(label["technique"]) or official_name(label["technique"]),
        )
        for label in labels
    ]


def _record(group: str, key: str | int, language: str, text: str, spans: list[TextSpan]) -> Record:
    return Record(f"{group}:{key}", text, spans, extra={"language": language, "group": group})


READERS: dict[str, Callable[[], Iterator[Record]]] = {
    "wanlp": _wanlp,
    "armpro": _armpro,
    "roman-urdu": _roman_urdu,
    "unlp-2025": _unlp,
    "slavic": _slavic,
}
