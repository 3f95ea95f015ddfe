"""Clocks, and the real texts that everything is timed on."""

import os
import platform
import random
from collections import deque
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from statistics import median
from timeit import repeat
from typing import Any

from spacy.language import Language

from ..data import documents


@cache
def real_texts(source: str) -> list[str]:
    """A source's English texts as they were published, shuffled and without repeats."""
    texts = sorted({d.text for d in documents.read(source).values() if d.language == "en"})
    return random.Random(0).sample(texts, len(texts))


def machine() -> dict[str, Any]:
    cpu_info = Path("/proc/cpuinfo")
    names = [line for line in cpu_info.open() if "model name" in line] if cpu_info.exists() else []
    cpu = names[0].split(":")[1].strip() if names else platform.processor()
    return {"cpu": cpu, "cores": os.cpu_count()}


def seconds(action: Callable[[], object], runs: int = 3) -> float:
    return median(repeat(action, setup="gc.enable()", number=1, repeat=runs))


def one_pass_seconds(nlp: Language, texts: Sequence[str], batch_size: int | None = None) -> float:
    return seconds(lambda: deque(nlp.pipe(texts, batch_size=batch_size), 0), runs=1)


def latency_ms(nlp: Language, texts: Sequence[str]) -> float:
    remaining = iter(texts)
    return 1000 * seconds(lambda: nlp(next(remaining)), len(texts))
