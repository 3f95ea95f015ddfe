"""Records as tasks that an annotation tool imports, with our spans there to be corrected.

Only a record's id, text and spans are written: annotators need not see its other columns.
"""

import json
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise
from typing import Any, BinaryIO, NamedTuple
from xml.etree import ElementTree

from ...records import Record
from ...techniques import COLORS
from .counting import utf16_units

# Label Studio's JSON-MIN export overwrites `id` with the task's number.
LABEL_STUDIO_ID = "text_id"
_OTHER_COLOR = "#dddddd"


class Tool(NamedTuple):
    ending: str  # of the file of tasks
    task: Callable[[Record], dict[str, Any]]
    setup_ending: str  # of the file that tells the tool the labels
    setup: Callable[[Mapping[str, str]], str]  # its content, from {label: definition}
    steps: str  # what the user does next, with the files as {tasks} and {setup}


def write_tasks(records: Iterable[Record], tool: Tool, file: BinaryIO) -> int:
    """Gives the number written. Blank texts are left out, as doccano refuses them."""
    is_list, count = tool.ending == ".json", 0
    file.write(b"[" if is_list else b"")
    for record in records:
        if record.text.strip():
            # Escaped as ASCII, since doccano guesses a file's encoding.
            task = json.dumps(tool.task(record)).encode()
            file.write((b",\n" if count else b"\n") + task if is_list else task + b"\n")
            count += 1
    file.write(b"\n]\n" if is_list else b"")
    return count


def _label_studio_task(record: Record) -> dict[str, Any]:
    """Its editor counts code points, as we do."""
    results = [
        {
            "id": f"span{number}",  # results with one id would be one region
            "type": "labels",
            "from_name": "label",
            "to_name": "text",
            "value": {"start": start, "end": end, "text": record.text[start:end], "labels": [name]},
            **({} if score is None else {"score": round(score, 4)}),
        }
        for number, (start, end, name, score) in enumerate(record.spans, start=1)
    ]
    return {
        "data": {"text": record.text, LABEL_STUDIO_ID: record.id},
        "predictions": [{"model_version": "spacy-propaganda", "result": results}],
    }


def _label_studio_config(definitions: Mapping[str, str]) -> str:
    view = ElementTree.Element("View")
    labels = ElementTree.SubElement(view, "Labels", name="label", toName="text")
    for name, definition in definitions.items():
        color = COLORS.get(name, _OTHER_COLOR)
        ElementTree.SubElement(labels, "Label", value=name, hint=definition, background=color)
    ElementTree.SubElement(view, "Text", name="text", value="$text")
    ElementTree.indent(view)
    return ElementTree.tostring(view, encoding="unicode") + "\n"


def _doccano_task(record: Record) -> dict[str, Any]:
    units = utf16_units(record.text)
    spans = [
        [bisect_left(units, span.start), bisect_left(units, span.end), span.technique]
        for span in record.spans
    ]
    # It imports through pandas, which would turn long numbers into rounded ones.
    return {"id": str(record.id), "text": record.text, "label": spans}


def _doccano_labels(definitions: Mapping[str, str]) -> str:
    labels = [
        {"text": name, "background_color": COLORS.get(name, _OTHER_COLOR), "text_color": "#000000"}
        for name in definitions
    ]
    return json.dumps(labels, indent=2) + "\n"


def _prodigy_task(record: Record) -> dict[str, Any]:
    """It refuses a span that is off its tokens' borders, so the task brings its own tokens."""
    text = record.text
    tokens = _tokens(record)
    starts = [start for start, _ in tokens]
    return {
        "id": str(record.id),  # JavaScript would round a long number
        "text": text,
        "tokens": [
            {"id": n, "text": text[a:b], "start": a, "end": b, "ws": after > b}
            for n, ((a, b), after) in enumerate(zip(tokens, [*starts[1:], len(text)]))
        ],
        "spans": [
            {
                "start": span.start,
                "end": span.end,
                "label": span.technique,
                "token_start": bisect_left(starts, span.start),
                "token_end": bisect_left(starts, span.end) - 1,
            }
            for span in record.spans
        ],
    }


def _tokens(record: Record) -> list[tuple[int, int]]:
    """Words and signs, also cut at the spans' borders. As in spaCy, a lone space is no token."""
    import regex

    starts, ends = {span.start for span in record.spans}, {span.end for span in record.spans}
    pieces = regex.finditer(r"\w+|\s+|\X", record.text)
    borders = sorted({0, *starts, *ends, *(piece.end() for piece in pieces)})
    return [
        (start, end)
        for start, end in pairwise(borders)
        if record.text[start:end] != " " or not start or start in starts or end in ends
    ]


TOOLS = {
    "label-studio": Tool(
        ".json",
        _label_studio_task,
        ".config.xml",
        _label_studio_config,
        "In a new Label Studio project, paste {setup} into Labeling Setup > Custom template, "
        "and import {tasks}. Submit each task when it is right, then export as JSON.",
    ),
    "doccano": Tool(
        ".jsonl",
        _doccano_task,
        ".labels.json",
        _doccano_labels,
        "Create a Sequence Labeling project in doccano, with overlapping spans allowed and without "
        "counting grapheme clusters. Import {setup} under Labels, and {tasks} as JSONL under "
        "Dataset. Tick each text when it is right, then export only the approved ones as JSONL.",
    ),
    "prodigy": Tool(
        ".jsonl",
        _prodigy_task,
        ".labels.txt",
        lambda definitions: "".join(f"{name}\n" for name in definitions),
        "Run: prodigy spans.manual corrected blank:xx {tasks} --label {setup}\n"
        "Accept each text when it is right, then run: prodigy db-out corrected > corrected.jsonl",
    ),
}
