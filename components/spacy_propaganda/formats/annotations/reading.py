"""Annotated texts as records: for training, or to be scored."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from ...errors import InputError
from ...records import Record, TextSpan
from ...techniques import official_name
from ..rows import Columns, fold, listed
from ..semeval import from_fields
from ..texts.files import MAX_TEXT
from . import notes as note
from .counting import Counting, Place, likeliest_counting
from .notes import Faults, described
from .placing import official_spans, placed_spans, unquoted_places
from .ptc import ARCHIVE_ENDINGS, GROUPS, read_ptc, without_groups
from .sources import AnnotationOptions, read_tasks
from .tasks import Task

_REPLACED = ("id", "text", "labels")


def read_annotations(
    path: Path,
    *,
    encoding: str = "utf-8",
    notes: Counter[str] | None = None,
    columns: Columns | None = None,
    sheet: str | None = None,
) -> list[Record]:
    """Tell the format from the file. `notes` counts what was changed or left out."""
    options = AnnotationOptions(encoding, columns or Columns(), sheet)
    return list(stream_annotations([path], options, Counter() if notes is None else notes))


def stream_annotations(
    paths: Iterable[Path], options: AnnotationOptions, notes: Counter[str]
) -> Iterator[Record]:
    """After a bad record it gives no more, but reads on, so that its error names them all."""
    faults = Faults()
    for path in paths:
        with faults.caught():
            is_empty, before = True, notes.copy()
            for record in _records(path, options, notes, faults):
                is_empty = False
                if not faults:
                    yield _with_our_names(record, notes)
            if is_empty and not faults:
                why = described(notes - before, path)  # such as that no task was annotated yet
                raise InputError(
                    "\n".join([f"{path}: it has no records of annotated texts.", *why])
                )
    faults.raise_any()


def _records(
    path: Path, options: AnnotationOptions, notes: Counter[str], faults: Faults
) -> Iterator[Record]:
    if path.is_dir() or (path.is_file() and path.name.lower().endswith(ARCHIVE_ENDINGS)):
        yield from read_ptc(path, notes=notes)
        return
    counting_of_file = cache(partial(_counting_of_file, path, options))
    for place, task in read_tasks(path, options, notes, faults):
        with faults.caught(place):
            record = _without_spans(task, options.scoring)
            if options.scoring and task.is_shared_task:
                record.spans = official_spans(task, notes)
            else:
                record.spans = placed_spans(task, counting_of_file(task.countings), notes)
            if not options.scoring and record.unread_language and not record.spans:
                notes[note.UNREAD] += 1  # else it would teach that the text is clean
                continue
            if not options.scoring:  # a model's scores and the user's columns are no annotations
                spans = [TextSpan(*span[:3]) for span in record.spans]
                record = Record(record.id, record.text, spans, record.unlabelled)
            yield record


def _without_spans(task: Task, scoring: bool) -> Record:
    if task.text is None and not (scoring and task.is_shared_task):
        keys = listed(list(task.others))
        raise InputError(f"it has no 'text'. Name one of its keys with --text-column: {keys}.")
    if len(task.text or "") > MAX_TEXT:
        raise InputError(f"its text is longer than the limit of {MAX_TEXT:,} characters")
    others = {key: value for key, value in task.others.items() if fold(key) not in _REPLACED}
    return from_fields({"id": task.id, "text": task.text or "", "labels": []} | others)


def _counting_of_file(
    path: Path, options: AnnotationOptions, countings: tuple[Counting, ...]
) -> Counting:
    """This reads the file once more, and leaves its faults to the main reading."""

    def evidence() -> Iterator[tuple[str, list[Place]]]:
        ignored = Faults()
        with ignored.caught():
            for _, task in read_tasks(path, options, Counter(), ignored):
                with ignored.caught():
                    if task.countings == countings and (places := unquoted_places(task)):
                        yield task.text or "", places

    return likeliest_counting(countings, evidence()) if len(countings) > 1 else countings[0]


def _with_our_names(record: Record, notes: Counter[str]) -> Record:
    if not record.spans and not record.unlabelled:
        return record
    spans = []
    for span in record.spans:
        if (official := official_name(span.technique)) != span.technique:
            notes[note.RESPELT.format(name=span.technique, official=official)] += 1
            span = span._replace(technique=official)
        spans.append(span)
    record = replace(record, spans=spans, unlabelled=tuple(map(official_name, record.unlabelled)))
    if in_groups := sum(span.technique in GROUPS for span in spans):
        notes[note.GROUP_SPANS] += in_groups
        return without_groups(record)
    return record
