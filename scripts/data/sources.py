"""The project's corpora as records."""

import hashlib
import os
from functools import cache
from pathlib import Path
from typing import Any

import srsly

from spacy_propaganda.errors import InputError
from spacy_propaganda.formats.annotations.ptc import read_ptc
from spacy_propaganda.records import Record, TextSpan

CORPUS = Path(__file__).parents[2] / "corpus"
ASSETS_VARIABLE = "PROPAGANDA_ASSETS"
SHORTEST_REPRINT = 8  # words; shorter sentences stand in two articles by chance


def assets() -> Path:
    return Path(os.environ.get(ASSETS_VARIABLE) or "assets")


def semeval(part: str) -> list[Record]:
    """`part` is training, dev or test."""
    rows = srsly.read_json(assets() / "semeval2021" / f"{part}_set_task2.txt")
    return [_record(row, row["text"]) for row in rows]


def gold() -> list[Record]:
    """The 751 texts of cross-validation, in its order."""
    return semeval("training") + semeval("dev")


@cache
def news(*, held_out: bool) -> list[Record]:
    """PTC's training articles; those whose id is divisible by 5 are held out."""
    articles = read_ptc(assets() / "ptc" / "datasets-v2.tgz", parts=["train"])
    return [article for article in articles if (int(article.id) % 5 == 0) == held_out]


def fold_articles() -> list[Record]:
    """The tenth of PTC that is cross-validated beside the gold memes."""
    return [article for article in news(held_out=False) if int(article.id) % 10 == 1]


def model_labelled(pattern: str = "*") -> list[Record]:
    """Our labels, joined with the third-party texts that they point to."""
    records = []
    for file in sorted((CORPUS / "model-labelled").glob(f"{pattern}.jsonl")):
        for row in srsly.read_jsonl(file):
            text = row["text"] if "text" in row else _third_party_texts()[row["id"]]
            if "text_md5" in row and hashlib.md5(text.encode()).hexdigest() != row["text_md5"]:
                raise InputError(f"{file}: the text of {row['id']} is not the one labelled")
            records.append(_record(row, text))
    return records


@cache
def _third_party_texts() -> dict[str, str]:
    texts = {
        row["id"]: row["text"]
        for file in assets().glob("harmeme/*/*.jsonl")
        for row in srsly.read_jsonl(file)
    }
    for file in assets().glob("tweeteval-stance/*/*_text.txt"):
        prefix = f"{file.parent.name}_{file.stem.removesuffix('_text')}"
        for number, line in enumerate(file.read_text(encoding="utf-8").split("\n")):
            texts[f"{prefix}_{number}"] = line.replace("#SemST", "").strip()
    return texts


def _record(row: dict[str, Any], text: str) -> Record:
    labels = [TextSpan(label["start"], label["end"], label["technique"]) for label in row["labels"]]
    return Record(row["id"], text, labels)
