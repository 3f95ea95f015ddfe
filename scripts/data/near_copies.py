"""Keep texts that will be scored, and near copies of them, out of training."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from spacy_propaganda.records import Record

GRAM = 5
JACCARD = 0.5


def without_near_copies(records: Iterable[Record], scored: Iterable[Record]) -> list[Record]:
    scored_grams = [_grams(record.text) for record in scored]
    holders = defaultdict(list)
    for index, grams in enumerate(scored_grams):
        for gram in grams:
            holders[gram].append(index)

    def is_copy(record: Record) -> bool:
        grams = _grams(record.text)
        shared = Counter(index for gram in grams for index in holders.get(gram, ()))
        return any(
            count >= JACCARD * (len(grams) + len(scored_grams[index]) - count)
            for index, count in shared.items()
        )

    return [record for record in records if not is_copy(record)]


def _grams(text: str) -> set[str]:
    letters = re.sub(r"[\W_]", "", text.lower())
    return {letters[i : i + GRAM] for i in range(max(len(letters) - GRAM + 1, 1))}
