"""Compare the student's shapes, each after its first stage, which has no gold memes."""

from typing import Any

import spacy
import torch
import typer

from spacy_propaganda.training.export import export
from spacy_propaganda.training.tuning import find_candidates

from ..benchmark.timing import one_pass_seconds, real_texts
from ..recipes import stages
from ..recipes.runs import save_results
from ..recipes.table import SHAPES
from . import cross_validate

TIMED_TWEETS = 2000


def main() -> None:
    results = {}
    for name in SHAPES:
        results[name] = measure(export(spacy.load(stages.long_stage(name, 0))))
        print(name, results[name], flush=True)
    save_results("shapes", results)


def measure(nlp: Any) -> dict[str, float]:
    texts = {name: cross_validate.variants()[name] for name in ("memes", "news", "real")}
    raw = {name: find_candidates(nlp, records) for name, records in texts.items()}
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    seconds = one_pass_seconds(nlp, real_texts("troll-tweets")[:TIMED_TWEETS])
    torch.set_num_threads(threads)
    return cross_validate.main_figures(raw) | {"tweets_per_second": TIMED_TWEETS / seconds}


if __name__ == "__main__":
    typer.run(main)
