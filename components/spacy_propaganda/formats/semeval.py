"""Records as the shared task's JSON objects, and back."""

import json
from collections.abc import Mapping
from typing import Any

from ..errors import InputError
from ..records import Record, TextSpan
from .rows import checked_id, checked_text, fold, listed

KEYS = ("id", "text", "labels", "unlabelled")
_encode = json.JSONEncoder(ensure_ascii=False).encode


def to_fields(record: Record) -> dict[str, Any]:
    labels = []
    for start, end, technique, score in record.spans:
        fragment = record.text[start:end]
        label = {"start": start, "end": end, "technique": technique, "text_fragment": fragment}
        if score is not None:
            label["score"] = round(score, 4)
        labels.append(label)
    fields = {"id": record.id, "text": record.text, "labels": labels, **record.extra}
    if record.unlabelled:
        fields["unlabelled"] = list(record.unlabelled)
    return fields


def to_line(record: Record) -> bytes:
    """One line of JSONL. Half a surrogate pair becomes a JSON escape again."""
    return _encode(to_fields(record)).encode(errors="backslashreplace") + b"\n"


def from_fields(fields: Mapping[str, Any], default_id: str = "") -> Record:
    """The text may be missing, as in a submission. Offsets count; fragments are not read."""
    ours = {fold(key): value for key, value in reversed(list(fields.items()))}
    if "labels" not in ours:
        raise InputError(f"it has no 'labels'. Its keys: {listed(list(fields))}.")
    text = checked_text(ours.get("text", ""))
    labels = [_label(span) for span in checked_list(ours["labels"], "labels")]
    for label in labels:
        if text and label.start >= len(text):
            raise outside_error(label, text)
    return Record(
        checked_id(ours.get("id", default_id)),
        text,
        labels,
        tuple(map(str, checked_list(ours.get("unlabelled", []), "unlabelled"))),
        {key: value for key, value in fields.items() if fold(key) not in KEYS},
    )


def checked_list(value: Any, name: str) -> list[Any]:
    if not isinstance(value, list):
        raise InputError(f"its '{name}' must be a list, not {value!r:.60}")
    return value


def outside_error(span: TextSpan, text: str) -> InputError:
    return InputError(
        f"the span {span.start}-{span.end} ({span.technique}) "
        f"lies outside the text, which has {len(text):,} characters"
    )


def _label(span: Any) -> TextSpan:
    if isinstance(span, dict):
        span = {fold(key): value for key, value in span.items()}
    if not isinstance(span, dict) or not {"start", "end", "technique"} <= span.keys():
        raise InputError(f"a span needs a start, an end and a technique, unlike {span!r:.120}")
    start, end = _offset(span["start"]), _offset(span["end"])
    technique, score = span["technique"], span.get("score")
    if not isinstance(technique, str) or not technique.strip():
        raise InputError(f"the span {start}-{end} has {technique!r:.60} for a technique's name")
    if start >= end:
        raise InputError(f"the span {start}-{end} ({technique}) must end after it starts")
    try:
        return TextSpan(
            start, end, technique.strip(), None if score in (None, "") else float(score)
        )
    except (TypeError, ValueError):
        raise InputError(f"a span's score must be a number, not {score!r:.60}") from None


def _offset(value: Any) -> int:
    digits = str(value).strip().removesuffix(".0")
    if not digits.isdecimal() or len(digits) > 12:
        raise InputError(f"a span's offsets must be whole numbers from 0 up, not {value!r:.60}")
    return int(digits)
