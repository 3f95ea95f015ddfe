"""Compare the student's shapes, each after its first stage, which has no gold memes."""

from typing import Any

import spacy
import torch
import typer

from spacy_propaganda.scoring import score
from spacy_propaganda.training.export import export
from spacy_propaganda.training.tuning import find_candidates

from ..benchmark.timing import one_pass_seconds, real_texts
from ..data import mixes
from ..recipes import stages
from ..recipes.runs import save_results
from ..recipes.table import SHAPES
from . import cross_validate
from .news import news_scores
from .real import answered_twice, real_scores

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
    tunings = [cross_validate.tuning_outside(raw, fold) for fold in range(mixes.FOLDS)]
    found = {name: cross_validate.tuned(candidates, tunings) for name, candidates in raw.items()}
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    seconds = one_pass_seconds(nlp, real_texts("troll-tweets")[:TIMED_TWEETS])
    torch.set_num_threads(threads)
    return {
        "memes": score(zip((meme.spans for meme in texts["memes"]), found["memes"]))["f1"],
        "news": news_scores(texts["news"], found["news"])["news_span_f1"],
        "real": real_scores(answered_twice("calibration"), found["real"])["f1"],
        "tweets_per_second": TIMED_TWEETS / seconds,
    }


if __name__ == "__main__":
    typer.run(main)
