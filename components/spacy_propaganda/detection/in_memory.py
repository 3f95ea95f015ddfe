"""`spacy_propaganda.detect`: the span table for texts that a program holds."""

import re
import threading
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..bundled import BUNDLED
from ..errors import InputError
from ..formats.results.frames import as_frame
from ..formats.results.span_table import COLUMNS, LAST_COLUMNS, span_rows, user_columns
from ..formats.rows import Columns, Row, plain
from ..formats.semeval import to_fields
from ..formats.texts.files import Notify
from ..formats.texts.sources import BadRecord, to_record
from ..formats.texts.unwrapping import as_post
from ..loading import check_threshold
from ..records import Record
from .detector import Detector, Settings, file_stamps
from .language import unread_summary
from .tally import Tally

if TYPE_CHECKING:
    from spacy.language import Language

_KEPT_PIPELINES = 2  # enough to compare two; a large one takes gigabytes
_lock = threading.RLock()  # calls share a pipeline, and each sets its own threshold


def detect(
    texts: Any,
    model: "str | Path | Language" = "fast",
    *,
    threshold: float | None = None,
    text_column: str | Sequence[str] | None = None,
    id_column: str | None = None,
) -> Any:
    """Find propaganda techniques. The result has a row for each span, or one for a text with none.

    A pandas or polars frame or series gives a frame of the same library. A string, or any number
    of strings or dicts, gives a list of dicts. A missing text keeps its row.

    `model` is what `load` takes, or a loaded pipeline. A named one stays loaded for the next call.
    """
    if text_column is not None and not isinstance(text_column, str):
        text_column = tuple(text_column)
    columns = Columns(text_column, id_column)
    frame = as_frame(texts)
    notices: set[str] = set()
    with _speaking_of_arguments():
        items = frame.items(columns) if frame else _items(texts)
        records = [_record(item, n, columns, notices.add) for n, item in enumerate(items, start=1)]
    tally = Tally()
    with _lock, _detector(model, threshold) as detector:
        records = list(map(tally.count, detector.label(records)))
    if tally.unread:
        notices.add(unread_summary(tally.unread))
    for notice in sorted(notices):
        warnings.warn(_in_python(notice), stacklevel=2)
    tables = [span_rows(to_fields(record), number) for number, record in enumerate(records, 1)]
    for rows, item in zip(tables, items):
        if not rows[0]["text"] and _lacks_text(item, columns):
            rows[0]["text"] = None
    return frame.with_spans(tables, columns) if frame else _to_dicts(items, tables, columns)


def _items(texts: Any) -> list[Mapping[str, Any]]:
    if isinstance(texts, Mapping | bytes | Path) or not isinstance(texts, Iterable):
        raise InputError(f"Give a list of texts or a data frame, not a {type(texts).__name__}.")
    return [
        {str(name): value for name, value in item.items()}
        if isinstance(item, Mapping)
        else {"text": item}
        for item in ([texts] if isinstance(texts, str) else texts)
    ]


def _record(item: Mapping[str, Any], number: int, columns: Columns, notify: Notify) -> Record:
    """Without the other columns, which go to the result as they are."""
    fields = {name: "" if _is_missing(value) else plain(value) for name, value in item.items()}
    record = to_record(*as_post(Row(f"Text {number}", fields), columns, notify), str(number))
    if isinstance(record, BadRecord):
        raise InputError(record.message)
    return Record(record.id, record.text)


def _is_missing(value: Any) -> bool:
    """pandas has several ways to say so."""
    return plain(value) is None or type(value).__name__ in ("NAType", "NaTType")


def _lacks_text(item: Mapping[str, Any], columns: Columns) -> bool:
    return all(_is_missing(item.get(name)) for name in columns.find(item)[0])


def _to_dicts(
    items: list[Mapping[str, Any]], tables: list[list[dict[str, Any]]], columns: Columns
) -> list[dict[str, Any]]:
    result = []
    for item, rows in zip(items, tables):
        text_names, id_name = columns.find(item)
        names = user_columns(name for name in item if name not in (*text_names, id_name))
        others = {new: item[name] for name, new in names.items()}
        result += [
            {name: row[name] for name in COLUMNS} | others | {n: row[n] for n in LAST_COLUMNS}
            for row in rows
        ]
    return result


@contextmanager
def _detector(model: "str | Path | Language", threshold: float | None) -> Iterator[Detector]:
    from ..pipeline.lookup import our_components

    if isinstance(model, str | Path):
        is_folder = model not in BUNDLED and Path(model, "config.cfg").is_file()
        detector = _loaded(model, file_stamps(Path(model)) if is_folder else ())
    else:
        detector = Detector(model)
    if threshold is None:
        yield detector
        return
    check_threshold(threshold)
    if not (ours := our_components(detector.nlp)):
        raise InputError("The pipeline has no propaganda component to set a threshold on.")
    before, ours[-1].cfg["threshold"] = ours[-1].cfg["threshold"], threshold
    try:
        yield detector
    finally:
        ours[-1].cfg["threshold"] = before


@lru_cache(_KEPT_PIPELINES)
def _loaded(model: str | Path, stamps: object) -> Detector:
    """The stamps are part of the key, so that a folder that was trained again is loaded again."""
    return Detector(Settings(model).load())


@contextmanager
def _speaking_of_arguments() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(_in_python(str(error))) from None


def _in_python(message: str) -> str:
    """Messages name the command's options."""
    message = re.sub(r"--(text|id)-column", r"\1_column=", message)
    return re.sub(r"--model (\w+)", r'model="\1"', message)
