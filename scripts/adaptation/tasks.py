"""Two corpora that people labelled, each with one label. No pipeline trained on them is shipped."""

import ast
import csv
import io
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass

from spacy_propaganda.records import Record, TextSpan
from spacy_propaganda.scoring import merge_overlaps
from spacy_propaganda.techniques import DEFINITIONS

from ..data import archives

LOADED, SLOPE = "Loaded Language", "Slippery slope"
MOST_EXAMPLES = 500
Grouped = Iterator[tuple[str, Record]]  # with its article or thread


@dataclass(frozen=True)
class Task:
    label: str
    definition: str
    nearest: str  # the technique that stands for the label before any teaching
    has_long_spans: bool
    examples: list[Record]  # a smaller set is the start of this list
    final: list[Record]

    @property
    def development(self) -> list[Record]:
        """Settings are chosen on these, after training on at most 150 of the other examples."""
        return self.examples[-300:]


def babe() -> Task:
    """BABE (Spinde et al. 2021): the biased words of news sentences."""
    return Task(LOADED, DEFINITIONS[LOADED], LOADED, False, *_parts(_biased_words(), 1000))


def slippery_slope() -> Task:
    """Reddit comments (Sahai et al. 2021)."""
    definition = "Claiming that one small step must lead to a chain of ever worse events"
    nearest = "Appeal to fear/prejudice"
    return Task(SLOPE, definition, nearest, True, *_parts(_slopes(), 280))


def _parts(grouped: Grouped, final: int) -> list[list[Record]]:
    groups: dict[str, list[Record]] = {}
    seen = set()
    for group, record in grouped:
        if record.text not in seen:
            seen.add(record.text)
            groups.setdefault(group, []).append(record)
    chance = random.Random(0)
    left = chance.sample(list(groups.values()), len(groups))
    parts = []
    for size in (MOST_EXAMPLES, final):
        part: list[Record] = []
        while len(part) < size:
            part += left.pop()
        parts.append(chance.sample(part, size))
    return parts


def _rows(content: bytes, delimiter: str = ",") -> Iterator[dict[str, str]]:
    return csv.DictReader(io.StringIO(content.decode("utf-8-sig")), delimiter=delimiter)


def _biased_words() -> Grouped:
    """The corpus lists words without places, so each is marked wherever it stands."""
    (table,) = archives.read("babe").values()
    for i, row in enumerate(_rows(table, ";")):
        spans = [
            TextSpan(*match.span(), LOADED)
            for word in ast.literal_eval(row["biased_words"])
            for match in re.finditer(rf"(?<!\w){re.escape(word)}(?!\w)", row["text"], re.IGNORECASE)
            if word.strip()
        ]
        yield row["news_link"], Record(i, row["text"], merge_overlaps(spans))


def _slopes() -> Grouped:
    """The 400 comments that were judged for it, and as many that were judged for another fallacy.

    The former alone are too few for 500 examples. The latter count as having no slippery slope.
    """
    files = {path.split("/")[-2]: rows for path, rows in archives.read("reddit-fallacies").items()}
    judged = list(_rows(files.pop("slippery_slope")))
    others = [row for content in files.values() for row in _rows(content)]
    # The text is `parent`: `comment` is the reply that accused it of the fallacy.
    for row in judged:
        words = ast.literal_eval(row["fallacy_highlighted_indices"] or "[]")
        yield row["title"], Record(row["comment_id"], row["parent"], _joined(row["parent"], words))
    for row in random.Random(0).sample(others, len(judged)):
        yield row["title"], Record(row["comment_id"], row["parent"])


def _joined(text: str, words: list[tuple[int, int]]) -> list[TextSpan]:
    spans: list[TextSpan] = []
    for start, end in words:
        if spans and not text[spans[-1].end : start].strip():
            start = spans.pop().start
        spans.append(TextSpan(start, end, SLOPE))
    return spans
