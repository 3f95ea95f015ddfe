"""Clocks, and the texts that everything is timed on."""

from collections import deque
from collections.abc import Callable, Sequence
from statistics import median
from timeit import repeat

from spacy.language import Language

from ..data import sources


def memes() -> list[str]:
    return [record.text for record in sources.semeval("training")[:256]]


def seconds(action: Callable[[], object], runs: int = 3) -> float:
    return median(repeat(action, setup="gc.enable()", number=1, repeat=runs))


def texts_per_second(
    nlp: Language, texts: Sequence[str], runs: int = 3, batch_size: int | None = None
) -> float:
    nlp("A first call sets the libraries up.")
    return len(texts) / seconds(lambda: deque(nlp.pipe(texts, batch_size=batch_size), 0), runs)


def latency_ms(nlp: Language, texts: Sequence[str]) -> float:
    remaining = iter(texts)
    return 1000 * seconds(lambda: nlp(next(remaining)), len(texts))
