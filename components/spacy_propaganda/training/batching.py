"""A batcher that keeps padding low without feeding texts in order of length."""

import random
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from spacy.training import Example
from spacy.util import minibatch, registry

SORTED_TOGETHER = 1000


@registry.batchers("spacy_propaganda.batch_by_length.v1")
def batch_by_length(*, words: int, max_texts: int | None = None) -> Callable:
    """Shuffled batches of texts of similar length, each of about `words` tokens at most."""
    return partial(_batches, words=words, max_texts=max_texts)


def _batches(examples: Iterable[Example], *, words: int, max_texts: int | None) -> Iterator[list]:
    for pool in minibatch(examples, SORTED_TOGETHER):
        # The noise gives a text other neighbours in each epoch.
        pool.sort(key=lambda example: len(example) * random.uniform(0.8, 1.25))
        batches: list[list[Example]] = []
        size = 0
        for example in pool:
            if not batches or size + len(example) > words or len(batches[-1]) == max_texts:
                batches.append([])
                size = 0
            batches[-1].append(example)
            size += len(example)
        random.shuffle(batches)
        yield from batches
