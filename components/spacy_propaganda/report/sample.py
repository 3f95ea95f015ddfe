"""The texts whose words the page holds."""

import heapq
import random

from ..records import Record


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
