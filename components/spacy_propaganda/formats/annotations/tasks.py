"""The JSON records of the shared task, Prodigy, doccano and Label Studio, in one shape."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from ...errors import InputError
from ..rows import MISSING, Columns, fold, listed, lookup
from ..semeval import ORIGIN, checked_list
from . import notes as note
from .counting import Counting, code_points, graphemes, utf16_units
from .pre_annotations import LABEL_STUDIO_ID

# How a tool counts by default, and then how its files may count instead.
# doccano has a setting for graphemes, and keeps the offsets that a Python script imported.
DOCCANO = (utf16_units, code_points, graphemes)
LABEL_STUDIO = (code_points, utf16_units)
PYTHON = (code_points,)

_SPAN_KEYS = ("labels", "spans", "entities", "label")
_TOOLS_KEYS = (*_SPAN_KEYS, "tokens", "relations", "comments")
_OUR_KEYS = {
    f"{border}_{word}": border
    for border in ("start", "end")
    for word in ("offset", "index", "char")
}


class Task(NamedTuple):
    """A text with its spans as the file gives them: unchecked, and in the tool's own units."""

    id: str | int | None
    text: str | None  # a submission has none
    spans: list[Any]  # with the shared task's keys
    countings: tuple[Counting, ...] = PYTHON
    others: Mapping[str, Any] = {}  # its other fields
    is_shared_task: bool = False


def shared_task(fields: Mapping[str, Any], columns: Columns) -> Task:
    """For a record whose `labels` are known to be the spans, whatever other fields it has."""
    id, text, used = text_and_id(fields, columns)
    others = {key: value for key, value in fields.items() if key not in used}
    spans = _spans(checked_list(lookup(fields, "labels"), "labels"), Counter())
    return Task(id, text, spans, others=others, is_shared_task=True)


class TaskReader:
    """Tells the tool from each record of one file."""

    def __init__(self, notes: Counter[str], *, scoring: bool) -> None:
        self.notes, self.scoring = notes, scoring
        self._annotations: Counter[int] = Counter()  # by task, in Label Studio's JSON-MIN

    def read(self, given: Mapping[str, Any], columns: Columns) -> Task | None:
        """None if it is no example."""
        fields = {fold(key): value for key, value in given.items()}
        # Results carry their input's fields along, which may be those of a tool.
        if (self.scoring or ORIGIN in fields) and _are_ours(fields.get("labels")):
            return shared_task(given, columns)
        if fields.get("answer") in ("reject", "ignore"):  # Prodigy
            return self._left_out()
        if isinstance(fields.get("data"), dict) and {"annotations", "predictions"} & fields.keys():
            return self._label_studio(fields, columns)
        if "annotation_id" in fields and not _has_other_spans(fields):
            return self._label_studio_min(given, fields, columns)
        return self._flat(given, fields, columns)

    def _flat(self, given: Mapping[str, Any], fields: dict[str, Any], columns: Columns) -> Task:
        keys = [key for key in _SPAN_KEYS if isinstance(fields.get(key), list)]
        if not keys and "answer" not in fields:  # Prodigy leaves the key out if there are no spans
            raise InputError(
                f"it has no list of spans under {listed(_SPAN_KEYS)}. "
                f"Its keys: {listed(list(given))}."
            )
        key = next((key for key in keys if fields[key]), "")
        spans = fields[key] if key else []
        # Under `entities`, doccano writes objects. Triples there are spaCy's.
        is_doccano = any(
            (isinstance(span, list) and key in ("label", "labels"))
            or (isinstance(span, dict) and "start_offset" in span)
            for span in spans
        )
        id, text, used = text_and_id(given, columns)
        others = {
            name: given[name]
            for name in given
            if name not in used and fold(name) not in _TOOLS_KEYS
        }
        return Task(id, text, _spans(spans, self.notes), DOCCANO if is_doccano else PYTHON, others)

    def _label_studio(self, task: dict[str, Any], columns: Columns) -> Task | None:
        try:
            annotations = checked_list(task.get("annotations", []), "annotations")
            done = [each for each in annotations if not each.get("was_cancelled")]
            if not done:
                return self._left_out()
            if len(done) > 1:
                self.notes[note.SEVERAL] += 1
            chosen = max(reversed(done), key=lambda each: bool(each.get("ground_truth")))
            values = [each["value"] for each in chosen["result"] if _is_region(each.get("value"))]
        except (AttributeError, KeyError, TypeError):
            raise InputError("its 'annotations' are not those of a Label Studio export") from None
        data = task["data"]
        names = [name for name in data if not columns.could_hold_id(name)]
        strings = [name for name in names if isinstance(data[name], str)]
        if not columns.text and len(strings) == 1:
            columns = Columns(strings[0], columns.id)
        usual_id = data.get(LABEL_STUDIO_ID, task.get("id"))
        id, text, _ = text_and_id({"data": data, "id": usual_id, **data}, columns)
        return Task(id, text, _spans(values, self.notes), LABEL_STUDIO)

    def _label_studio_min(
        self, given: Mapping[str, Any], fields: dict[str, Any], columns: Columns
    ) -> Task | None:
        """It has a record for each annotation, the latest first, or one for a task without any."""
        if fields["annotation_id"] in (None, ""):
            return self._left_out()
        if not columns.id and LABEL_STUDIO_ID in fields:
            columns = Columns(columns.text, LABEL_STUDIO_ID)
        id, text, _ = text_and_id(given, columns)
        if "id" in fields:
            task = hash((str(fields["id"]), text))  # joined exports may share their numbers
            self._annotations[task] += 1
            if self._annotations[task] > 1:
                self.notes[note.SEVERAL] += self._annotations[task] == 2
                return None
        # The spans stand under their control's name, which the user chose.
        lists = [value for value in fields.values() if isinstance(value, list)]
        values = [value for values in lists for value in values if _is_region(value)]
        return Task(id, text, _spans(values, self.notes), LABEL_STUDIO)

    def _left_out(self) -> Task | None:
        self.notes[note.UNANNOTATED] += 1
        return None


def text_and_id(
    fields: Mapping[str, Any], columns: Columns
) -> tuple[str | int | None, str | None, tuple[str, ...]]:
    """The id and text, if it has them, and the names of their fields."""
    names = {fold(name): name for name in fields}
    id_name = columns.id or names.get("id") or names.get("paragraph_id")
    text_name = columns.text
    if not text_name and not any(map(columns.could_hold_text, fields)):
        # ArMPro has `paragraph`, and older doccano `data`.
        found = [name for name in ("paragraph", "data") if isinstance(lookup(fields, name), str)]
        if not found:
            _, id, used = Columns("text", id_name).pick({**fields, "text": ""})
            return id, None, used
        text_name = found[0]
    text, id, used = Columns(text_name, id_name).pick(fields)
    return id, text, used


def present_columns(fields: Mapping[str, Any], columns: Columns) -> Columns:
    """Those of the named columns that the record has."""
    has_text = all(lookup(fields, name) is not MISSING for name in columns.texts)
    has_id = columns.id and lookup(fields, columns.id) is not MISSING
    return Columns(columns.text if has_text else None, columns.id if has_id else None)


def _has_other_spans(fields: dict[str, Any]) -> bool:
    """Spans that are not Label Studio's show that `annotation_id` is the user's own field."""
    lists = [fields[key] for key in _SPAN_KEYS if isinstance(fields.get(key), list)]
    return any(isinstance(x, list | dict) and not _is_region(x) for spans in lists for x in spans)


def _are_ours(spans: Any) -> bool:
    return isinstance(spans, list) and all(
        isinstance(span, dict) and "technique" in map(fold, span) for span in spans
    )


def _is_region(value: Any) -> bool:
    """Of any kind, so that one on HTML, which has no offsets, is refused and not passed over."""
    keys = list(map(fold, value)) if isinstance(value, dict) else []
    return "start" in keys and any(key.endswith("labels") for key in keys)


def _spans(spans: list[Any], notes: Counter[str]) -> list[Any]:
    """What is not known here is passed on, for `semeval.from_fields` to refuse."""
    found = []
    for span in spans:
        if isinstance(span, list) and len(span) == 3:
            span = dict(zip(("start", "end", "technique"), span))
        if not isinstance(span, dict):
            found.append(span)
            continue
        span = {_OUR_KEYS.get(fold(key), fold(key)): value for key, value in span.items()}
        span.setdefault("text_fragment", span.pop("text", None))
        if span.get("answer") in ("reject", "ignore"):
            notes[note.REJECTED_SPANS] += 1
        elif "technique" in span:
            found.append(span)
        else:  # Label Studio gives one span several labels
            names = checked_list(span.get("labels", [span.get("label")]), "labels")
            found += [{**span, "technique": name} for name in names or [None]]
    return found
