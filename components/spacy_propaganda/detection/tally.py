"""Count results as they pass."""

from collections import Counter

from ..records import Record


class Tally:
    def __init__(self) -> None:
        self.texts = self.spans = 0
        self.unread: Counter[str] = Counter()  # texts, by language

    def count(self, record: Record) -> Record:
        self.texts += 1
        self.spans += len(record.spans)
        if record.unread_language:
            self.unread[record.unread_language] += 1
        return record
