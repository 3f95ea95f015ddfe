"""BABE (Spinde et al. 2021): English news sentences that people judged. Never train on it."""

import csv
import io

from spacy_propaganda.records import Record

from . import archives


def sentences() -> dict[str, list[Record]]:
    """By the annotators' verdict: factual (and unbiased), or biased."""
    (table,) = archives.read("babe").values()
    found: dict[str, list[Record]] = {"factual": [], "biased": []}
    for i, row in enumerate(csv.DictReader(io.StringIO(table.decode("utf-8-sig")), delimiter=";")):
        if row["label_bias"] == "Biased":
            found["biased"].append(Record(i, row["text"]))
        elif (row["label_bias"], row["label_opinion"]) == ("Non-biased", "Entirely factual"):
            found["factual"].append(Record(i, row["text"]))
    return found
