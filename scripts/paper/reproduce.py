"""Train and score the paper's systems."""

import time
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import spacy
import srsly
import typer
from spacy.language import Language

from spacy_propaganda.formats.docs import doc_spans, record_to_doc
from spacy_propaganda.records import Record, TextSpan
from spacy_propaganda.scoring import matches, score
from spacy_propaganda.training.tuning import predict

from ..data import sources
from ..recipes.runs import METRICS, receipt, save_results
from .systems import MINILM, SYSTEMS, THE_PAPERS, Setup, build, settings_of

CLASSIFIER = "span_technique_classifier"


def main(
    systems: Annotated[list[str] | None, typer.Argument()] = None,
    backbone: Annotated[str, typer.Option(help=f"A name or folder, or `{THE_PAPERS}`.")] = MINILM,
    seeds: Annotated[int, typer.Option(min=1, help="How many, from 0 upwards.")] = 1,
) -> None:
    """Run the named systems, or all of them. Finished ones are not run again.

    Each replaces its own row of the results, so the work can be spread over machines.
    """
    saved = METRICS / "paper.json"
    for name in systems or SYSTEMS:
        setups = [Setup(backbone, seed) for seed in range(seeds)]
        runs = [_scores(build(name, setup)) for setup in setups]
        row = {
            "backbone": settings_of(name, setups[0])["vars.backbone"],
            "seeds": seeds,
            "epochs": SYSTEMS[name].epochs,
            **{key: np.mean([run[key] for run in runs], 0).tolist() for key in runs[0]},
        }
        print(name, row, flush=True)
        save_results("paper", (srsly.read_json(saved) if saved.exists() else {}) | {name: row})


def _scores(pipeline: Path) -> Any:
    path = pipeline / "scores.json"
    if not path.exists():
        srsly.write_json(path, measure(pipeline))
    return srsly.read_json(path)


def measure(pipeline: Path) -> dict[str, Any]:
    nlp = spacy.load(pipeline)
    dev, test = sources.semeval("dev"), sources.semeval("test")
    started = time.process_time()
    predicted = predict(nlp, test)
    seconds = time.process_time() - started
    test_scores = score(zip((record.spans for record in test), predicted), interval=True)
    found = [
        hit for record, ours in zip(test, predicted) for hit in matches(_overlapping(record), ours)
    ]
    return {
        "dev": score(zip((record.spans for record in dev), predict(nlp, dev)))["f1"],
        "test": test_scores["f1"],
        "test_interval": test_scores["f1_interval"],
        "overlapping_found": sum(found) / len(found),
        "texts_per_cpu_second": len(test) / seconds,
        "training_cpu_seconds": receipt(pipeline)["cpu_seconds"],
        **({"classifier_accuracy": _accuracy(nlp, test)} if CLASSIFIER in nlp.pipe_names else {}),
    }


def _overlapping(record: Record) -> list[TextSpan]:
    return [
        span
        for span in record.spans
        if sum(span.start < other.end and other.start < span.end for other in record.spans) > 1
    ]


def _accuracy(nlp: Language, records: list[Record]) -> float:
    """The classifier alone: the share of gold spans that it gives one of their techniques."""
    docs = [record_to_doc(nlp, record) for record in records]
    gold = [{span[:3] for span in doc_spans(doc)} for doc in docs]
    named = map(doc_spans, map(nlp.get_pipe(CLASSIFIER), docs))
    right = [span[:3] in spans for spans, labels in zip(gold, named) for span in labels]
    return sum(right) / len(right)


if __name__ == "__main__":
    typer.run(main)
