"""Training data: the shared task's files, PTC, and Prodigy, doccano and Label Studio exports."""

from collections import Counter
from pathlib import Path
from typing import Any

from ...errors import InputError
from ...records import Record
from ..results.reading import labelled_rows
from ..rows import fold, listed, located
from ..semeval import checked_list, from_fields, outside_error
from ..texts.files import MAX_TEXT
from .ptc import read_ptc, without_groups

# What a reader changed or left out. Each follows a count.
GROUP_SPANS = "spans with one of PTC's group labels left out, as their technique is unknown"
FRAGMENTS = "spans whose quoted fragment disagrees with their offsets: the offsets were used"
CLIPPED = "spans that ended one character past their text were shortened"
UNANNOTATED = "texts left out as rejected, skipped or not yet annotated"
SEVERAL = "texts with several annotations: the ground truth, or else the last, was used"

_SPAN_KEYS = ("labels", "spans", "entities", "label")


def read_annotations(
    path: Path, *, encoding: str = "utf-8", notes: Counter[str] | None = None
) -> list[Record]:
    """Tell the format from the file. `notes` counts what was changed or left out."""
    notes = Counter() if notes is None else notes
    if path.is_dir() or (path.is_file() and path.name.endswith((".tgz", ".tar.gz", ".tar"))):
        return _ptc(path, notes)
    records = []
    for number, row in enumerate(labelled_rows(path, encoding), start=1):
        with located(row.place):
            fields = _task({fold(key): value for key, value in row.fields.items()}, notes)
            if fields is None:
                notes[UNANNOTATED] += 1
            else:
                records.append(_record(fields, str(number), notes))
    if not records:
        raise InputError(f"{path}: it has no annotated texts.")
    return records


def _ptc(path: Path, notes: Counter[str]) -> list[Record]:
    articles = read_ptc(path)
    records = [without_groups(article) for article in articles]
    notes[GROUP_SPANS] += sum(len(a.spans) - len(b.spans) for a, b in zip(articles, records))
    return records


def _record(fields: dict[str, Any], default_id: str, notes: Counter[str]) -> Record:
    record = from_fields(fields, default_id)
    text = record.text
    if len(text) > MAX_TEXT:
        raise InputError(f"its text is longer than the limit of {MAX_TEXT:,} characters")
    for index, (label, span) in enumerate(zip(record.spans, fields["labels"])):
        if label.end > len(text) + 1 or not text:
            raise outside_error(label, text)
        if label.end > len(text):
            record.spans[index] = label._replace(end=len(text))
            notes[CLIPPED] += 1
        fragment = span.get("text_fragment", span.get("text"))
        if fragment is not None and fragment != text[label.start : label.end]:
            notes[FRAGMENTS] += 1
    return record


def _task(fields: dict[str, Any], notes: Counter[str]) -> dict[str, Any] | None:
    """Any tool's record in the shared task's shape; None if it is no training example."""
    if fields.get("answer") in ("reject", "ignore"):  # Prodigy
        return None
    if isinstance(fields.get("data"), dict) and "annotations" in fields:
        return _label_studio_task(fields, notes)
    text = fields.get("text", fields.get("data"))  # older doccano has "data"
    if text is None:
        raise InputError(f"it has no 'text'. Its keys: {listed(list(fields))}.")
    keys = [key for key in _SPAN_KEYS if key in fields]
    lists = [fields[key] for key in keys if isinstance(fields[key], list)]
    # Prodigy and Label Studio's JSON-MIN leave the key out when a text has no spans.
    if not lists and "answer" not in fields and "annotation_id" not in fields:
        raise InputError(
            f"it has no list of spans under {listed(_SPAN_KEYS)}. Its keys: {listed(list(fields))}."
        )
    labels = [label for span in next(filter(None, lists), []) for label in _spans(span)]
    kept: dict[str, Any] = {key: fields[key] for key in ("id", "unlabelled") if key in fields}
    return {**kept, "text": text, "labels": labels}


def _label_studio_task(task: dict[str, Any], notes: Counter[str]) -> dict[str, Any] | None:
    try:
        done = [a for a in checked_list(task["annotations"], "annotations") if _is_done(a)]
        if not done:
            return None
        if len(done) > 1:
            notes[SEVERAL] += 1
        chosen = max(reversed(done), key=lambda annotation: bool(annotation.get("ground_truth")))
        values = [result["value"] for result in chosen["result"] if result["type"] == "labels"]
    except (AttributeError, KeyError, TypeError):
        raise InputError("its 'annotations' are not those of a Label Studio export") from None
    data = task["data"]
    texts = [data["text"]] if "text" in data else [v for v in data.values() if isinstance(v, str)]
    if len(texts) != 1:
        raise InputError(f"its 'data' has no 'text'. Its keys: {listed(list(data))}.")
    return {
        "id": data.get("id", task.get("id")),
        "text": texts[0],
        "labels": [label for value in values for label in _spans(value)],
    }


def _is_done(annotation: dict[str, Any]) -> bool:
    return not annotation.get("was_cancelled")


def _spans(span: Any) -> list[Any]:
    """Label Studio gives one span several labels. What is unknown is left for `from_fields`."""
    if isinstance(span, list) and len(span) == 3:  # doccano
        return [dict(zip(("start", "end", "technique"), span))]
    if not isinstance(span, dict):
        return [span]
    span = {fold(key).removesuffix("_offset"): value for key, value in span.items()}
    span.pop("score", None)
    if "technique" in span:
        return [span]
    names = span.get("labels", [span.get("label")])
    return [{**span, "technique": name} for name in checked_list(names, "labels") or [None]]
