"""Hits, misses and false alarms, at every position of the confidence slider."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from ..formats.records import Label, Record
from ..scoring import matches

NEVER_FOUND = -1


class Outcome(StrEnum):
    HIT = "hit"
    FALSE_ALARM = "false alarm"
    MISS = "miss"


class Mark(NamedTuple):
    """A span as the report draws it.

    A prediction shows while the slider is at most `percent`. A miss shows once the slider is
    above `percent`, because the predictions that found it are then hidden.
    """

    start: int
    end: int
    technique: str
    percent: int | None
    outcome: Outcome | None


def marks(predicted: Sequence[Label], gold: Record | None = None) -> list[Mark]:
    if gold is None:
        return [Mark(*label[:3], _percent(label), None) for label in predicted]
    result = []
    for label, is_hit in zip(predicted, matches(predicted, gold.labels)):
        outcome = Outcome.HIT if is_hit else Outcome.FALSE_ALARM
        judged = label.technique not in gold.unlabelled
        result.append(Mark(*label[:3], _percent(label), outcome if judged else None))
    for label, level in zip(gold.labels, _found_up_to(gold.labels, predicted)):
        result.append(Mark(*label[:3], level, Outcome.MISS))
    return result


def _found_up_to(gold: Sequence[Label], predicted: Sequence[Label]) -> list[int]:
    levels = [100 if (percent := _percent(label)) is None else percent for label in predicted]
    found_up_to = [NEVER_FOUND] * len(gold)
    for slider in sorted(set(levels)):
        shown = [label for label, level in zip(predicted, levels) if level >= slider]
        found_up_to = [
            slider if found else old for found, old in zip(matches(gold, shown), found_up_to)
        ]
    return found_up_to


def _percent(label: Label) -> int | None:
    # Rounded down, so that the slider keeps what `--threshold` would. 0.29 * 100 is 28.99...
    return None if label.score is None else int(round(label.score * 100, 6))
