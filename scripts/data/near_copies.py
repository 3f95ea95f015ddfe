"""Keep texts that will be scored, and near copies of them, out of training."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from spacy_propaganda.records import Record

GRAM = 5  # letters and digits, which see through the slips of OCR
JACCARD = 0.5
# One text also lies inside another if that has this share of its grams. Shorter texts do by chance.
INSIDE_SHARE, FEWEST_GRAMS = 0.8, 20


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
            _are_alike(count, len(grams), len(scored_grams[index]))
            for index, count in shared.items()
            if count > 1 or len(grams) <= 2
        )

    return [record for record in records if not is_copy(record)]


def _are_alike(shared: int, one: int, other: int) -> bool:
    shorter = min(one, other)
    is_inside = shorter >= FEWEST_GRAMS and shared >= INSIDE_SHARE * shorter
    return is_inside or shared >= JACCARD * (one + other - shared)


def _grams(text: str) -> set[str]:
    letters = re.sub(r"[\W_]", "", text.lower())
    return {letters[i : i + GRAM] for i in range(max(len(letters) - GRAM + 1, 1))}
