"""Start-up and large inputs, each in a process of its own."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import srsly

from .timing import real_texts, seconds

COMMAND = [sys.executable, "-m", "spacy_propaganda"]
POSTS = 40_000
LOAD = """
import time, spacy, spacy_propaganda
started = time.perf_counter()
{}
print(time.perf_counter() - started)
"""
READ = """
import sys, srsly, spacy_propaganda
texts = [row["text"] for row in srsly.read_jsonl(sys.argv[1])]
"""
PIPE = f"{READ}for doc in spacy_propaganda.load().pipe(texts): pass"
DETECT = f"{READ}spacy_propaganda.detect(texts)"


def start_up() -> dict[str, float]:
    def after_import(statement: str) -> float:
        code = LOAD.format(statement)
        return min(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(2))

    return {
        "help_seconds": seconds(lambda: subprocess.check_output([*COMMAND, "--help"])),
        "load_seconds": after_import("spacy_propaganda.load()('A first text.')"),
        "blank_seconds": after_import("spacy.blank('en')"),
    }


def large_inputs() -> dict[str, dict[str, float]]:
    """Seconds, start-up included, and peak memory."""
    tweets, prose = real_texts("troll-tweets")[:POSTS], "\n\n".join(real_texts("un-debates"))
    articles = [prose[start : start + 5000] for start in range(0, 5_000_000, 5000)]
    python = [sys.executable, "-c"]
    with tempfile.TemporaryDirectory() as folder:
        detect = [*COMMAND, "detect", "--output", str(Path(folder, "spans.csv"))]
        jobs = {
            "pipe_tweets": ([*python, PIPE], tweets),
            "command_tweets": (detect, tweets),
            "function_tweets": ([*python, DETECT], tweets),
            "pipe_articles": ([*python, PIPE], articles),
            "pipe_book": ([*python, PIPE], [prose[:900_000]]),
            "pipe_punctuation": ([*python, PIPE], ["!" * 16_000]),
        }
        figures, path = {}, Path(folder, "texts.jsonl")
        for name, (command, texts) in jobs.items():
            srsly.write_jsonl(path, ({"text": text} for text in texts))
            started = time.perf_counter()
            peak = _peak_megabytes([*command, str(path)])
            elapsed = time.perf_counter() - started
            figures[name] = {"texts": len(texts), "seconds": elapsed, "megabytes": peak}
    return figures


def _peak_megabytes(command: list[str]) -> float:
    # A child starts with its parent's peak, so a small process in between does the measuring.
    probe = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=2); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = int(subprocess.check_output([sys.executable, "-c", probe, *command]))
    return peak / (1e6 if sys.platform == "darwin" else 1e3)
