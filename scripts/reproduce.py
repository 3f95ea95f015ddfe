"""Train and score the paper's systems, and write the tables of docs/paper.md."""

import time
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import spacy
import srsly
import typer
from spacy.language import Language

from spacy_propaganda.formats.docs import doc_labels, record_to_doc
from spacy_propaganda.formats.records import Label, Record
from spacy_propaganda.scoring import matches, score

from . import sources
from .paper_systems import RUNS, SYSTEMS, build
from .runs import predict, receipt

CLASSIFIER = "span_technique_classifier"


def main(systems: Annotated[list[str] | None, typer.Argument()] = None) -> None:
    """Run the named systems, or all of them. Finished ones are not run again."""
    for name in systems or SYSTEMS:
        pipeline = build(name)
        if not (pipeline / "scores.json").exists():
            srsly.write_json(pipeline / "scores.json", measure(pipeline))
        print(name, srsly.read_json(pipeline / "scores.json"), flush=True)


def measure(pipeline: Path) -> dict[str, Any]:
    nlp = spacy.load(pipeline)
    dev, test = sources.semeval("dev"), sources.semeval("test")
    started = time.process_time()
    predicted = predict(nlp, test)
    seconds = time.process_time() - started
    test_scores = score(zip((record.labels for record in test), predicted), interval=True)
    found = [
        hit for record, ours in zip(test, predicted) for hit in matches(_overlapping(record), ours)
    ]
    return {
        "dev": score(zip((record.labels for record in dev), predict(nlp, dev)))["f1"],
        "test": test_scores["f1"],
        "test_interval": test_scores["f1_interval"],
        "overlapping_found": sum(found) / len(found),
        "texts_per_cpu_second": len(test) / seconds,
        "training_cpu_seconds": receipt(pipeline)["cpu_seconds"],
        "classifier_accuracy": _accuracy(nlp, test) if CLASSIFIER in nlp.pipe_names else None,
    }


def _overlapping(record: Record) -> list[Label]:
    return [
        span
        for span in record.labels
        if sum(span.start < other.end and other.start < span.end for other in record.labels) > 1
    ]


def _accuracy(nlp: Language, records: list[Record]) -> float:
    """The classifier alone: the share of gold spans that it gives one of their techniques."""
    docs = [record_to_doc(nlp, record) for record in records]
    gold = [{label[:3] for label in doc_labels(doc)} for doc in docs]
    named = map(doc_labels, map(nlp.get_pipe(CLASSIFIER), docs))
    right = [label[:3] in spans for spans, labels in zip(gold, named) for label in labels]
    return sum(right) / len(right)


if __name__ == "__main__":
    typer.run(main)
