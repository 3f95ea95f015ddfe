"""Put a task's spans on the words that its annotator meant."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from ...errors import InputError
from ...records import TextSpan
from ..semeval import checked_span, outside_error
from . import notes as note
from .counting import Counting, Place, code_points, graphemes, in_code_points, utf16_units
from .fragments import find_fragment, is_quote_of
from .tasks import Task

_UNITS: dict[Counting, str] = {
    code_points: "code points",
    utf16_units: "UTF-16 units",
    graphemes: "graphemes",
}


def placed_spans(task: Task, counting: Counting, notes: Counter[str]) -> list[TextSpan]:
    """`counting` is the file's. A span that quotes its fragment is checked against the text."""
    text = task.text or ""
    if not task.spans:
        return []
    units = counting(text)
    usual_units = units if counting is task.countings[0] else task.countings[0](text)
    utf16: Sequence[int] = ()
    spans = []
    for given in task.spans:
        span, fragment = _checked(given, text, notes), _fragment(given)
        place = in_code_points(units, span[:2])
        if not fragment:
            if place != in_code_points(usual_units, span[:2]):
                notes[note.RECOUNTED.format(unit=_UNITS[counting])] += 1
        elif not _quotes(fragment, text, place):
            utf16 = utf16 or utf16_units(text)
            readings = [span[:2], in_code_points(utf16, span[:2])]
            found = [reading for reading in readings if _quotes(fragment, text, reading)]
            place = found[0] if found else _moved(text, fragment, place, notes)
        spans.append(_inside(text, span._replace(start=place[0], end=place[1]), notes))
    return spans


def official_spans(task: Task, notes: Counter[str]) -> list[TextSpan]:
    """As the shared task's scorer reads them: by their offsets, unless those are impossible."""
    spans, text = [], task.text
    for given in task.spans:
        if not text:
            spans.append(checked_span(given))
            continue
        span, fragment = _checked(given, text, notes), _fragment(given)
        if fragment and not _quotes(fragment, text, span[:2]):
            if span.end > len(text) + 1:
                start, end = _moved(text, fragment, span[:2], notes)
                span = span._replace(start=start, end=end)
            else:
                notes[note.FRAGMENTS] += 1
        if span.start >= len(text):
            raise outside_error(span, text)
        spans.append(span)
    return spans


def unquoted_places(task: Task) -> list[Place]:
    return [checked_span(span)[:2] for span in task.spans if not _fragment(span)]


def _checked(span: Any, text: str, notes: Counter[str]) -> TextSpan:
    """A span may have a fragment in place of offsets."""
    if (fragment := _fragment(span)) and span.get("start") is None and span.get("end") is None:
        start, end = find_fragment(text, fragment)
        span = {**span, "start": start, "end": end}
        notes[note.PLACED] += 1
    return checked_span(span)


def _fragment(span: Any) -> str:
    fragment = span.get("text_fragment") if isinstance(span, dict) else None
    return fragment if isinstance(fragment, str) and fragment.strip() else ""


def _quotes(fragment: str, text: str, place: Place) -> bool:
    return place[1] <= len(text) + 1 and is_quote_of(fragment, text[slice(*place)])


def _moved(text: str, fragment: str, place: Place, notes: Counter[str]) -> Place:
    try:
        found = find_fragment(text, fragment, place)
    except InputError:
        notes[note.FRAGMENTS] += 1
        return place
    notes[note.PLACED] += found != place
    return found


def _inside(text: str, span: TextSpan, notes: Counter[str]) -> TextSpan:
    if span.start >= len(text) or span.end > len(text) + 1:
        raise outside_error(span, text)
    if text.isspace():
        raise InputError(f"it has a span ({span.technique}) but no words")
    if span.start == span.end:
        raise InputError(f"a span ({span.technique}) at {span.start} holds only half an emoji")
    if span.end > len(text):
        notes[note.CLIPPED] += 1
    return span._replace(end=min(span.end, len(text)))
