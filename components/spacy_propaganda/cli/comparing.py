"""Match predicted records with gold ones, for `score` and `report --gold`."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError
from ..formats.annotations.notes import described
from ..formats.annotations.reading import stream_annotations
from ..formats.annotations.sources import AnnotationOptions
from ..formats.rows import listed
from ..formats.semeval import outside_error
from ..records import Record
from ..techniques import DEFINITIONS
from .terminal import counted, say

if TYPE_CHECKING:
    from ..scoring import Pair


def read_by_id(path: Path, options: AnnotationOptions) -> dict[str, Record]:
    """It says what reading changed or left out."""
    options = replace(options, scoring=True)
    notes: Counter[str] = Counter()
    records: dict[str, Record] = {}
    repeated: dict[str, None] = {}
    for record in stream_annotations([path], options, notes):
        if records.setdefault(str(record.id), record) is not record:
            repeated[str(record.id)] = None
    if repeated:
        raise InputError(f"{path}: more than one record has the id {listed(list(repeated))}.")
    for note in described(notes, path):
        say(note)
    return records


def check_comparable(
    golds: dict[str, Record], predictions: dict[str, Record], gold: Path, pred: Path
) -> None:
    """Both files must have the same ids, and labels that can match."""
    faults = []
    if missing := [key for key in golds if key not in predictions]:
        faults.append(
            f"{pred} lacks {counted(len(missing), 'id')} of {gold}: {listed(missing, 5)}. "
            'A text without spans needs a record too, with "labels": [].'
        )
    if unknown := [key for key in predictions if key not in golds]:
        advice = "" if missing else " To score only the gold texts, give --only-gold-texts."
        faults.append(
            f"{pred} has {counted(len(unknown), 'id')} not in {gold}: {listed(unknown, 5)}.{advice}"
        )
    if faults:
        raise InputError("\n".join(faults))
    _check_labels(_labels(golds.values()), _labels(predictions.values()), gold, pred)


def pair_up(gold: Record, predicted: Record) -> "Pair":
    if gold.text and predicted.text and gold.text != predicted.text:
        raise InputError("its text differs from the gold text, so the offsets cannot be compared")
    end = max([len(gold.text), *(span.end for span in gold.spans)])  # some gold spans overrun
    for span in predicted.spans:
        if gold.text and span.end > end:
            raise outside_error(span, gold.text)
    return gold.spans, [x for x in predicted.spans if x.technique not in gold.unlabelled]


def _labels(records: Iterable[Record]) -> set[str]:
    return {span.technique for record in records for span in record.spans}


def _check_labels(true: set[str], predicted: set[str], gold: Path, pred: Path) -> None:
    """A technique that the other file lacks is a plain miss, but another name may be a slip."""
    both_have_ours = true & DEFINITIONS.keys() and predicted & DEFINITIONS.keys()
    if true and predicted and not true & predicted and not both_have_ours:
        raise InputError(
            f"The files have no label in common, so nothing can match. {gold} has "
            f"{listed(sorted(true))}, and {pred} has {listed(sorted(predicted))}."
        )
    for labels, path, other in ((true - predicted, gold, pred), (predicted - true, pred, gold)):
        if unknown := sorted(labels - DEFINITIONS.keys()):
            say(
                f"These labels of {path} are neither among the 20 techniques nor in {other}, "
                f"so each of their spans counts as an error: {listed(unknown)}."
            )
