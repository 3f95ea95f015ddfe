"""Hits, misses and false alarms, at every position of the confidence slider."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from ..records import Record, TextSpan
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
    percent: float | None
    outcome: Outcome | None


def marks(predicted: Sequence[TextSpan], gold: Record | None = None) -> list[Mark]:
    if gold is None:
        return [Mark(*span[:3], _percent(span), None) for span in predicted]
    result = []
    for span, is_hit in zip(predicted, matches(predicted, gold.spans)):
        outcome = Outcome.HIT if is_hit else Outcome.FALSE_ALARM
        judged = span.technique not in gold.unlabelled
        result.append(Mark(*span[:3], _percent(span), outcome if judged else None))
    for span, level in zip(gold.spans, _found_up_to(gold.spans, predicted)):
        result.append(Mark(*span[:3], level, Outcome.MISS))
    return result


def _found_up_to(gold: Sequence[TextSpan], predicted: Sequence[TextSpan]) -> list[int]:
    # The slider has whole steps.
    levels = [100 if (percent := _percent(span)) is None else int(percent) for span in predicted]
    found_up_to = [NEVER_FOUND] * len(gold)
    for slider in sorted(set(levels)):
        shown = [span for span, level in zip(predicted, levels) if level >= slider]
        found_up_to = [
            slider if found else old for found, old in zip(matches(gold, shown), found_up_to)
        ]
    return found_up_to


def _percent(span: TextSpan) -> float | None:
    # 0.29 * 100 is 28.99..., which the slider would hide where `--threshold 0.29` keeps it.
    return None if span.score is None else round(span.score * 100, 6)
