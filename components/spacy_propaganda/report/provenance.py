"""What made the results, which texts it could not read, and which techniques it gets wrong."""

from collections import Counter

from ..bundled import BUNDLED
from ..records import Origin, Record

_MOST_NAMED = 5
_MULTILINGUAL = "multilingual"


class Provenance:
    def __init__(self) -> None:
        self._origins: Counter[Origin | None] = Counter()
        self._unread = 0
        self._has_scores = False  # gold spans have none, and no pipeline made them

    def add(self, record: Record) -> None:
        self._origins[record.origin] += 1
        self._has_scores = self._has_scores or any(span.score is not None for span in record.spans)
        self._unread += bool(record.unread_language)

    def statement(self) -> str:
        if len(self._origins) == 1:
            return _described(next(iter(self._origins)))
        origins = self._origins.most_common(_MOST_NAMED)
        return "; ".join(f"{_described(origin)} ({count:,})" for origin, count in origins)

    def unreliable(self) -> frozenset[str]:
        names = [origin.pipeline for origin in self._origins if origin]
        sets = [BUNDLED[name].unreliable for name in names if name in BUNDLED]
        if self._is_from_old_release():  # so any of the bundled pipelines may have made them
            sets.append(frozenset.intersection(*(each.unreliable for each in BUNDLED.values())))
        return frozenset().union(*sets)

    def notes(self) -> list[str]:
        notes = []
        if len({(origin.pipeline, origin.threshold) for origin in self._origins if origin}) > 1:
            notes.append(
                "These results mix pipelines or thresholds, so groups may differ for that reason "
                "alone. To compare them, run detect once over all texts."
            )
        if self._is_from_old_release():
            notes.append(
                "These results do not say what made them, so they may be from release 0.2.0 or "
                "earlier. Texts in a language that the pipeline cannot read then count as clean: "
                "run detect again to have them left out."
            )
        if self._unread:
            pipelines = {origin.pipeline for origin in self._origins if origin}
            may_help = _MULTILINGUAL not in pipelines
            notes.append(
                f"The figures leave out {self._unread:,} of the {self._origins.total():,} texts, "
                "because the pipeline cannot read their language."
                + (f" Try detect with --model {_MULTILINGUAL}." if may_help else "")
            )
        return notes

    def _is_from_old_release(self) -> bool:
        return self._has_scores and None in self._origins


def _described(origin: Origin | None) -> str:
    if origin is None:
        return "pipeline and threshold not recorded"
    threshold = "no threshold" if origin.threshold is None else f"threshold {origin.threshold:g}"
    return f"pipeline “{origin.pipeline}”, {threshold}, spacy-propaganda {origin.version}"
