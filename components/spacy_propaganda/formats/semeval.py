"""Records as the shared task's JSON objects, and back."""

import json
import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..errors import InputError
from ..records import Origin, Record, TextSpan
from ..text.quotations import quoted
from .rows import checked_id, checked_text, fold, free_name, listed, plain, unpacked

# Users' files are unlikely to have these names, unlike "origin" or "language".
ORIGIN, UNREAD = "detected_by", "unread_language"
ORIGIN_KEYS = ("pipeline", "package_version", "threshold")
# Among the other columns of a text that has a span with a label of the user's own.
DEFINED = "label_definitions"
KEYS = ("id", "text", "labels", "unlabelled", ORIGIN, UNREAD)
_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def to_fields(record: Record) -> dict[str, Any]:
    """Every value is one that JSON can hold: NaN, for one, becomes None."""
    labels = []
    for span, is_quoted in zip(record.spans, quoted(record.text, record.spans)):
        start, end, technique, score = span
        fragment = record.text[start:end]
        label = {"start": start, "end": end, "technique": technique, "text_fragment": fragment}
        if score is not None and math.isfinite(score):
            label["score"] = round(score, 4)
        labels.append(label | {"quoted": is_quoted})
    fields: dict[str, Any] = {"id": record.id, "text": record.text, "labels": labels}
    for name, value in plain(record.extra).items():
        if fold(name) in KEYS:
            name = free_name(fold(name), [*KEYS, *record.extra, *fields])
        fields[name] = value
    if record.unlabelled:
        fields["unlabelled"] = list(record.unlabelled)
    if record.unread_language:
        fields[UNREAD] = record.unread_language
    if record.origin:
        fields[ORIGIN] = dict(zip(ORIGIN_KEYS, record.origin))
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
    spans = [checked_span(label) for label in checked_list(ours["labels"], "labels")]
    for span in spans:
        if text and span.start >= len(text):
            raise outside_error(span, text)
    extra = {key: value for key, value in fields.items() if fold(key) not in KEYS}
    origin = _origin(ours.get(ORIGIN))
    if ORIGIN in ours and not origin:
        extra[ORIGIN] = ours[ORIGIN]  # the user's own, in a file from before 0.3.0
    return Record(
        checked_id(ours.get("id", default_id)),
        text,
        spans,
        tuple(map(str, checked_list(ours.get("unlabelled", []), "unlabelled"))),
        extra,
        origin,
        str(ours.get(UNREAD) or "") or None,
    )


def with_definitions(record: Record, definitions: Mapping[str, str]) -> Record:
    """Results are shown without their pipeline, so they define the user's labels that they use."""
    labels = [span.technique for span in record.spans if span.technique in definitions]
    used = {label: definitions[label] for label in labels}
    return replace(record, extra=record.extra | {DEFINED: used}) if used else record


def own_definitions(record: Record) -> dict[str, str]:
    found = unpacked(record.extra.get(DEFINED))
    return {label: str(text) for label, text in found.items()} if isinstance(found, dict) else {}


def checked_span(span: Any) -> TextSpan:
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
    return TextSpan(start, end, technique.strip(), _number(score, "a span's score"))


def checked_list(value: Any, name: str) -> list[Any]:
    if not isinstance(value, list):
        raise InputError(f"its '{name}' must be a list, not {value!r:.60}")
    return value


def outside_error(span: TextSpan, text: str) -> InputError:
    return InputError(
        f"the span {span.start}-{span.end} ({span.technique}) "
        f"lies outside the text, which has {len(text):,} characters"
    )


def _origin(value: Any) -> Origin | None:
    if not isinstance(value, dict) or "pipeline" not in value:
        return None
    pipeline, version, threshold = map(value.get, ORIGIN_KEYS)
    return Origin(str(pipeline), str(version or ""), _number(threshold, "the threshold"))


def _number(value: Any, name: str) -> float | None:
    if value in (None, ""):
        return None
    try:
        number = float(str(value).replace(",", "."))  # as some spreadsheets save it
    except ValueError:
        raise InputError(f"{name} must be a number, not {value!r:.60}") from None
    return number if math.isfinite(number) else None


def _offset(value: Any) -> int:
    digits = str(value).strip().removesuffix(".0")
    if not digits.isdecimal() or len(digits) > 12:
        raise InputError(f"a span's offsets must be whole numbers from 0 up, not {value!r:.60}")
    return int(digits)
