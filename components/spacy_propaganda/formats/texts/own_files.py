"""Know the results and reports of this package, so that they are not read back as input."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from ...errors import InputError
from ..annotations.pre_annotations import TOOLS
from ..rows import Columns, Row, fold
from ..semeval import ORIGIN
from .files import ending, read_start, unheard
from .json_rows import read_json_rows
from .kinds import JSON_ENDINGS, ReadOptions, read_rows
from .tables import TABLE_ENDINGS, read_table_rows

_SPAN_TABLE = {"text_number", "technique", "text_fragment", "start", "end"}
_RECORD_START = re.compile(r'[\[\s]*\{\s*"id":.*,\s*"text":')
_TASK_KEYS = ("predictions", "label", "spans")
_JOURNAL = re.compile(r".+\.[0-9a-f]{8,}\.partial")
# A report of 0.2.0 names no generator, but has this policy.
_REPORT = re.compile(
    r'name="generator" content="spacy-propaganda|'
    r"style-src 'unsafe-inline'; img-src data:; connect-src 'none'\">\s*<link rel=\"icon\""
)
_SAME_START = 1000  # characters
_SAMPLE = 1000  # records, of which one should have a span


def own_files(paths: Sequence[Path], options: ReadOptions) -> set[Path]:
    """Gold annotations have the shape of results, but no scores, and are input like any other."""
    own, spanless = set(), {}
    for path in paths:
        try:
            records = _labelled_records(path)
            if _is_result(path, records):
                own.add(path)
            elif setups := _setups_of_tasks(path):
                own |= {path, *setups}
            elif records and not any(record["labels"] for record in records):
                spanless[path] = str(records[0].get("text"))[:_SAME_START]
        except (InputError, OSError):
            continue  # its reader will say what is wrong
    if spanless:  # 0.2.0 left no mark on results without spans, but they repeat their input
        others = [path for path in paths if path not in own and path not in spanless]
        firsts = [_first_text(path, options) for path in others]
        own |= {path for path, text in spanless.items() if text and text in firsts}
    return own


def is_journal(path: Path) -> bool:
    return bool(_JOURNAL.fullmatch(path.name))


def is_span_table(names: Iterable[str]) -> bool:
    return set(map(fold, names)) >= _SPAN_TABLE


def _is_result(path: Path, records: list[dict[str, Any]]) -> bool:
    if records:
        spans = (span for record in records for span in record["labels"] if isinstance(span, dict))
        return ORIGIN in records[0] or any({"technique", "score"} <= span.keys() for span in spans)
    if ending(path) in (".html", ".htm"):
        return bool(_REPORT.search(read_start(path, "latin-1", 2000)))
    if ending(path) == ".json":  # from `score`
        start = read_start(path, "utf-8", 1000)
        return '"macro_f1":' in start and '"text_label_f1":' in start
    if ending(path) not in TABLE_ENDINGS:
        return False
    rows = read_table_rows(path, "utf-8", Columns("text_number"))
    return any(is_span_table(row.fields) for row in islice(rows, 1))


def _setups_of_tasks(path: Path) -> list[Path]:
    """Tasks for an annotation tool are written with a file that tells the tool the labels."""
    beside = [path.with_suffix(x.setup_ending) for x in TOOLS.values() if path.suffix == x.ending]
    setups = list(filter(Path.is_file, beside))
    rows = islice(read_json_rows(path, "utf-8"), 1) if setups else []
    is_tasks = any(isinstance(row.fields.get(key), list) for row in rows for key in _TASK_KEYS)
    return setups if is_tasks else []


def _labelled_records(path: Path) -> list[dict[str, Any]]:
    """The first records, if they have the shape that `detect` writes."""
    rows: Iterable[Row] = []
    if ending(path) == ".spacy":
        from ..docbin import read_docbin_rows

        rows = read_docbin_rows(path, labelled=True)
    elif ending(path) in JSON_ENDINGS and _RECORD_START.match(read_start(path, "utf-8", 5000)):
        rows = read_json_rows(path, "utf-8")
    records = []
    for row in islice(rows, _SAMPLE):
        if not isinstance(row.fields.get("labels"), list):
            break
        records.append(row.fields)
    return records


def _first_text(path: Path, options: ReadOptions) -> str | None:
    try:
        entries = read_rows(path, options, unheard)
        if entries is None:
            return read_start(path, options.encoding, _SAME_START)
        return next((columns.pick(row.fields)[0][:_SAME_START] for row, columns in entries), None)
    except (InputError, OSError):
        return None
