"""Start-up and `propaganda detect`, each in a process of its own."""

import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import srsly

import spacy_propaganda

from ..data import sources
from .timing import seconds, texts_per_second

COMMAND = [sys.executable, "-m", "spacy_propaganda"]
LOAD = """
import time, spacy, spacy_propaganda
started = time.perf_counter()
{}
print(time.perf_counter() - started)
"""


def start_up() -> dict[str, float]:
    def after_import(statement: str) -> float:
        code = LOAD.format(statement)
        return min(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(2))

    return {
        "help_seconds": seconds(lambda: subprocess.check_output([*COMMAND, "--help"])),
        "load_seconds": after_import("spacy_propaganda.load()('A first text.')"),
        "blank_seconds": after_import("spacy.blank('en')"),
    }


def detect() -> dict[str, float]:
    """Each post ends in a word of its own, as real ones do, so that the vocabulary grows."""
    pool = [record.text for record in sources.model_labelled()]
    texts = [f"{text} @user{i}" for i, text in enumerate(islice(cycle(pool), 100_000))]
    figures = {"pipe_100000_per_second": texts_per_second(spacy_propaganda.load(), texts, runs=1)}
    with tempfile.TemporaryDirectory() as folder:
        for count in (25_000, 100_000):
            posts, spans = Path(folder, f"{count}.jsonl"), Path(folder, f"{count}-spans.jsonl")
            srsly.write_jsonl(posts, ({"id": i, "text": texts[i]} for i in range(count)))
            started = time.perf_counter()
            peak = _peak_megabytes([*COMMAND, "detect", str(posts), "--output", str(spans)])
            figures[f"detect_{count}_per_second"] = count / (time.perf_counter() - started)
            figures[f"detect_{count}_megabytes"] = peak
    return figures


def _peak_megabytes(command: list[str]) -> float:
    # A child starts with its parent's peak, so a small process in between does the measuring.
    probe = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=2); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = int(subprocess.check_output([sys.executable, "-c", probe, *command]))
    return peak / (1e6 if sys.platform == "darwin" else 1e3)
