"""`nlp.pipe` and `nlp(text)`. Every system sees the same texts, and each text once."""

from collections import defaultdict
from itertools import islice
from statistics import median
from typing import Any

import torch
import typer
from spacy.language import Language

import spacy_propaganda
from spacy_propaganda.bundled import BUNDLED
from spacy_propaganda.text.passages import Reading, split_passages
from spacy_propaganda.training.export import export

from ..recipes.runs import save_results
from . import peers
from .timing import latency_ms, machine, one_pass_seconds, real_texts, seconds

ROUNDS, TWEETS, SPEECHES = 3, 300, 2  # the last two are per round
BATCH_SIZES = (1, 4, 16, 64, 256)


def against_peers() -> dict[str, Any]:
    others = {
        "per_query": export(peers.ours("per_query")),
        "spancat_cnn": peers.spancat(),
        "spancat_minilm": peers.spancat(peers.MINILM),
        "spancat_roberta": peers.spancat(peers.ROBERTA),
    }
    return _in_turns(_bundled() | others)


def bundled_alone(name: str) -> None:
    """A short run, to show another kind of CPU."""
    save_results(f"benchmark-{name}", {**machine(), "systems": _in_turns(_bundled())})


def _bundled() -> dict[str, Language]:
    return {name: spacy_propaganda.load(name) for name in BUNDLED}


def _in_turns(systems: dict[str, Language]) -> dict[str, Any]:
    """The systems take turns, so that a slow spell of the machine hits them all."""
    tweets, speeches = iter(real_texts("troll-tweets")), iter(real_texts("un-debates"))
    first, *trials = (list(islice(tweets, 64)) for _ in range(1 + len(BATCH_SIZES)))
    sizes, latencies = {}, {}
    for name, nlp in systems.items():
        latencies[name] = latency_ms(nlp, first)  # this also sets the libraries up
        timed = [(one_pass_seconds(nlp, texts, n), n) for texts, n in zip(trials, BATCH_SIZES)]
        sizes[name] = min(timed)[1] if name.startswith("spancat") else nlp.batch_size
    rates: dict[str, dict[str, list[float]]] = {name: defaultdict(list) for name in systems}
    for _ in range(ROUNDS):
        posts, long = list(islice(tweets, TWEETS)), list(islice(speeches, SPEECHES))
        words = sum(len(text.split()) for text in long)
        for name, nlp in systems.items():
            rates[name]["tweets"].append(TWEETS / one_pass_seconds(nlp, posts, sizes[name]))
            rates[name]["words"].append(words / one_pass_seconds(nlp, long, sizes[name]))
    return {
        name: {
            "tweets_per_second": median(rates[name]["tweets"]),
            "speech_words_per_second": median(rates[name]["words"]),
            "latency_ms": latencies[name],
            "batch_size": sizes[name],
            "rounds": rates[name],
        }
        for name in systems
    }


def share_outside_encoder() -> float:
    """On one thread, where nothing overlaps."""
    nlp: Any = spacy_propaganda.load()
    texts, threads = real_texts("troll-tweets")[-3000:], torch.get_num_threads()
    shim = nlp.get_pipe("mrc_span_detector").model.layers[0].shims[0]
    torch.set_num_threads(1)
    whole = one_pass_seconds(nlp, texts)
    passages = [passage for text in texts for passage in split_passages(nlp.make_doc(text))]
    windows = [window for passage in passages for window in shim.pieces.windows(Reading(passage))]
    encoder = seconds(lambda: shim.exported.encode(iter(windows)), runs=1)
    torch.set_num_threads(threads)
    return 1 - encoder / whole


if __name__ == "__main__":
    typer.run(bundled_alone)
