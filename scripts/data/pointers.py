"""Labels as they are committed: a place in a document stands for the third-party text."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from spacy_propaganda.errors import InputError
from spacy_propaganda.records import Record, TextSpan

from . import answers, documents, sources

REAL = sources.CORPUS / "real"
Row = dict[str, Any]


def passage(document: documents.Document, start: int, end: int) -> Record:
    extra = {
        "document": document.id,
        "offset": start,
        "source": document.source,
        "genre": document.genre,
        "language": document.language,
        "group": document.group,
    }
    return Record(f"{document.id}:{start}-{end}", document.text[start:end], extra=extra)


def point_to(record: Record) -> Row:
    start = record.extra["offset"]
    return {
        "document": record.extra["document"],
        "start": start,
        "end": start + len(record.text),
        "digest": _digest(record.text),
    }


def follow(row: Row) -> Record:
    record = passage(documents.by_id(row["document"]), row["start"], row["end"])
    if _digest(record.text) != row["digest"]:
        raise InputError(f"The text at {record.id} is not the one that was labelled.")
    record.spans = unpack_spans(row.get("spans", []))
    return record


def pack_spans(spans: Iterable[TextSpan]) -> list[tuple[int, int, str]]:
    return [(span.start, span.end, answers.CODES[span.technique]) for span in spans]


def unpack_spans(spans: Iterable[tuple[int, int, str]]) -> list[TextSpan]:
    return [TextSpan(start, end, answers.TECHNIQUES[code]) for start, end, code in spans]


def read_rows(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def write_rows(path: Path, rows: Iterable[Row]) -> None:
    lines = (json.dumps(row, ensure_ascii=False, separators=(",", ":")) + "\n" for row in rows)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes("".join(lines).encode())


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]
