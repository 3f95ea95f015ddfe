"""Match predicted records with gold ones, for `score` and `report --gold`."""

from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError
from ..formats.results.reading import read_results
from ..formats.rows import listed
from ..formats.semeval import outside_error
from ..records import Record
from .terminal import counted

if TYPE_CHECKING:
    from ..scoring import Pair


def read_by_id(path: Path, encoding: str) -> dict[str, Record]:
    records: dict[str, Record] = {}
    for record in read_results(path, encoding=encoding):
        if records.setdefault(str(record.id), record) is not record:
            raise InputError(f"{path}: more than one record has the id '{record.id}'.")
    if not records:
        raise InputError(f"{path}: it has no records.")
    return records


def check_ids(
    golds: dict[str, Record], predictions: dict[str, Record], gold: Path, pred: Path
) -> None:
    faults = []
    if missing := [key for key in golds if key not in predictions]:
        faults.append(
            f"{pred} lacks {counted(len(missing), 'id')} of {gold}: {listed(missing, 5)}. "
            'A text without spans needs a record too, with "labels": [].'
        )
    if unknown := [key for key in predictions if key not in golds]:
        faults.append(
            f"{pred} has {counted(len(unknown), 'id')} not in {gold}: {listed(unknown, 5)}."
        )
    if faults:
        raise InputError("\n".join(faults))


def pair_up(gold: Record, predicted: Record) -> "Pair":
    if gold.text and predicted.text and gold.text != predicted.text:
        raise InputError("its text differs from the gold text, so the offsets cannot be compared")
    end = max([len(gold.text), *(span.end for span in gold.spans)])  # some gold spans overrun
    for span in predicted.spans:
        if gold.text and span.end > end:
            raise outside_error(span, gold.text)
    return gold.spans, [x for x in predicted.spans if x.technique not in gold.unlabelled]
