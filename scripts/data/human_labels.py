"""Five sets in other languages that people labelled. `extra` has each text's language and group.

UNLP's spans have no technique, and the Slavic techniques have no spans.
"""

import ast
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
TECHNIQUES = "techniques"  # a key of `extra`, for a set that labels whole texts
# Those of ours that each of UNLP's techniques can be.
_FROM_UNLP = {
    "loaded_language": ["Loaded Language", "Name calling", "Smears", "Exaggeration/Minimisation"],
    "glittering_generalities": ["Glittering generalities", "Flag-waving", "Slogans"],
    "euphoria": ["Glittering generalities", "Flag-waving", "Exaggeration/Minimisation"],
    "fud": ["Appeal to fear", "Doubt"],
    "cliche": ["Thought-terminating cliché", "Slogans"],
}
_LOOSE_NAMES = {"Appeal_to_Hypocrisy": "Whataboutism"}  # by our definition, it is
# ArMPro's Appeal to Values is only loosely this, so its absence there says nothing.
_NOT_IN_ARMPRO = ("Glittering generalities (Virtue)",)


def training() -> list[Record]:
    """Without the spans of techniques that are not ours."""
    return [
        replace(record, spans=[span for span in record.spans if span.technique in DEFINITIONS])
        for name in WITH_TECHNIQUES
        for record in _training_part(name)
    ]


def incomplete(name: str) -> list[Record]:
    """Training texts of UNLP or the Slavic set, if all their techniques are ours."""
    return [
        replace(record, spans=[]) if name == "slavic" else record
        for record in _training_part(name)
        if record.extra[TECHNIQUES] <= DEFINITIONS.keys()
    ]


def _training_part(name: str) -> list[Record]:
    return [r for r in read(name) if real_text.may_train_on(r.extra["group"]) and not _is_scored(r)]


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
        post = _record(f"unlp-2025/{row['id']}", row["id"], row["lang"], row["content"], spans)
        names = (name for own in row["techniques"] or [] for name in _FROM_UNLP.get(own, [own]))
        yield _with_techniques(post, names)


def _slavic() -> Iterator[Record]:
    """A sentence with a technique is one span."""
    for path, content in archives.read("slavic").items():
        language = path.split("/")[-2].lower()
        for row in csv.DictReader(io.StringIO(content.decode(), newline="")):
            text, group = row["content"], f"slavic/{row['filename']}"
            spans = [TextSpan(0, len(text), ANY_TECHNIQUE)] * (row["techniques"] != "[]")
            sentence = _record(group, row["start"], language, text, spans)
            yield _with_techniques(sentence, ast.literal_eval(row["techniques"]))


def _with_techniques(record: Record, names: Iterable[str]) -> Record:
    return replace(record, extra=record.extra | {TECHNIQUES: set(map(_our_name, names))})


def _spans(labels: Iterable[dict[str, Any]], start: str, end: str) -> list[TextSpan]:
    return [
        TextSpan(int(label[start]), int(label[end]), _our_name(label["technique"]))
        for label in labels
    ]


def _our_name(name: str) -> str:
    return _LOOSE_NAMES.get(name) or official_name(name)


def _record(group: str, key: str | int, language: str, text: str, spans: list[TextSpan]) -> Record:
    return Record(f"{group}:{key}", text, spans, extra={"language": language, "group": group})


READERS: dict[str, Callable[[], Iterator[Record]]] = {
    "wanlp": _wanlp,
    "armpro": _armpro,
    "roman-urdu": _roman_urdu,
    "unlp-2025": _unlp,
    "slavic": _slavic,
}
