"""The HTML report of a file of results."""

import heapq
import random
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..errors import InputError
from ..records import Record
from ..techniques import DEFINITIONS
from .groups import Grouping
from .legend import colors
from .outcomes import marks
from .pages import fill

MAX_TEXTS = 2_000_000
# Past this, the page counts every text but holds the words of a random sample.
MAX_CHARACTERS = 30_000_000


def build_report(
    pairs: Iterable[tuple[Record, Record | None]],
    *,
    title: str,
    group_by: Sequence[str] = (),
    definitions: Mapping[str, str] = DEFINITIONS,
    scores: Mapping[str, Any] | None = None,
    notes: Sequence[str] = (),
) -> str:
    """`pairs` holds each result with its gold record, if any; `scores` is their official score."""
    groupings = [Grouping(name) for name in group_by]
    techniques: dict[str, int] = {}
    rows = []
    sample = TextSample(MAX_CHARACTERS)
    for row, (record, gold) in enumerate(pairs):
        if row == MAX_TEXTS:
            raise InputError(f"A report takes at most {MAX_TEXTS:,} texts. Split the results.")
        spans = [
            (start, end, techniques.setdefault(technique, len(techniques)), percent, outcome)
            for start, end, technique, percent, outcome in marks(record.spans, gold)
        ]
        rows.append((spans, *(grouping.index(record) for grouping in groupings)))
        sample.offer(row, record)
    if not rows:
        raise InputError(f"{title} holds no texts to report on.")
    for grouping in groupings:
        grouping.check_found()

    texts = sample.texts()
    if len(texts) < len(rows):
        notes = [
            *notes,
            f"The charts count all {len(rows):,} texts. To keep this page small, the list and the "
            f"search cover a random {len(texts):,} and leave out {len(rows) - len(texts):,}.",
        ]
    color_of = colors(techniques)
    data = {
        "techniques": [
            {"name": name, "color": color_of[name], "definition": definitions.get(name, "")}
            for name in techniques
        ],
        "groupings": [{"name": each.name, "values": list(each.values)} for each in groupings],
        "rows": rows,
        "texts": texts,
    }
    return fill("report.html", title=title, data=data, scores=scores, notes=notes)


class TextSample:
    """A repeatable random sample of a stream's texts, within a number of characters."""

    def __init__(self, characters: int) -> None:
        self._room = characters
        self._random = random.Random(0)
        self._heap: list[tuple[float, int, str, str]] = []
        self._cutoff = 0.0

    def offer(self, row: int, record: Record) -> None:
        lot = self._random.random()
        if lot < self._cutoff:  # else short texts would fill the gaps that long ones leave
            return
        heapq.heappush(self._heap, (lot, row, str(record.id), record.text))
        self._room -= len(record.text)
        while self._room < 0:
            self._cutoff, _, _, text = heapq.heappop(self._heap)
            self._room += len(text)

    def texts(self) -> list[tuple[int, str, str]]:
        """Row, id and text, in the order of the stream."""
        return sorted(entry[1:] for entry in self._heap)
