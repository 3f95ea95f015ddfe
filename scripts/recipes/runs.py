"""Train from a config so that an interrupted workflow resumes where it stopped."""

import hashlib
import json
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy.tokens import Doc, DocBin

from spacy_propaganda.formats.docs import record_to_doc
from spacy_propaganda.records import Record
from spacy_propaganda.techniques import DEFINITIONS, SPANS_KEY
from spacy_propaganda.text.words import read_words
from spacy_propaganda.training.schedule import schedule_overrides

from ..data.parts import RECURRENCES, blank
from .loop import train_with_checkpoints
from .saving import whole

CONFIGS = Path(__file__).parents[2] / "configs"
TRAINING = Path("training")
METRICS = Path("metrics")
PIPELINE = "model-last"  # no held-out text may choose a checkpoint
SOFT_TAGS = "soft_tags"  # a key of `extra`, and of a gold span group's attrs


def training_doc(record: Record, lang: str = "en") -> Doc:
    doc = record_to_doc(blank(lang), record)
    attrs = doc.spans[SPANS_KEY].attrs
    by_word = {key: record.extra[key] for key in (RECURRENCES, SOFT_TAGS) if key in record.extra}
    # Another name, or another language's rules, can change a text's number of words.
    if by_word and {*map(len, by_word.values())} == {len(read_words(doc).tokens)}:
        attrs.update(by_word)
    elif SOFT_TAGS in by_word:
        attrs["unlabelled"] = list(DEFINITIONS)
    return doc


def write_docs(records: Iterable[Record], path: Path, lang: str = "en") -> Path:
    docs = DocBin(["ORTH"], docs=(training_doc(record, lang) for record in records))
    path.parent.mkdir(parents=True, exist_ok=True)
    docs.to_disk(path)
    return path


def train(
    run: Path,
    config: str,
    data: Path,
    *,
    epochs: float,
    settings: dict[str, Any] | None = None,
    start_from: Path | None = None,
) -> Path:
    """Train into the folder `run`, unless it holds the result of these very inputs."""
    config_path = CONFIGS / f"{config}.cfg"
    inputs = {
        "config": _digest(config_path),
        "data": _digest(data),
        "epochs": epochs,
        "settings": settings or {},
        "start_from": start_from and receipt(start_from)["inputs"],
    }
    pipeline, receipt_path = run / PIPELINE, run / "run.json"
    if receipt_path.exists() and receipt(pipeline)["inputs"] != inputs:
        outdated = run.with_name(f"{run.name}-outdated")  # it took long to make
        shutil.rmtree(outdated, ignore_errors=True)
        run.rename(outdated)
    if receipt_path.exists() and "cpu_seconds" in receipt(pipeline):
        return pipeline
    run.mkdir(parents=True, exist_ok=True)
    _write_receipt(receipt_path, inputs=inputs)

    docs = list(DocBin().from_disk(data).get_docs(blank("en").vocab))
    loaded = spacy.util.load_config(config_path, overrides=settings or {})
    overrides = {
        "paths.train": str(data),
        "paths.dev": str(data),  # required, and never read
        "paths.start_from": start_from and str(start_from),
        **schedule_overrides(loaded, docs, epochs),
        **(settings or {}),
    }
    del docs
    checkpoint = run / "checkpoint.pt"
    nlp, seconds = train_with_checkpoints(
        spacy.util.load_config(config_path, overrides=overrides),
        checkpoint,
        gpu_id=0 if spacy.prefer_gpu() else -1,
    )
    nlp.to_disk(pipeline)
    _write_receipt(receipt_path, inputs=inputs, cpu_seconds=seconds)
    checkpoint.unlink(missing_ok=True)
    return pipeline


def _write_receipt(path: Path, **entries: Any) -> None:
    with whole(path) as unfinished:
        srsly.write_json(unfinished, entries)


def receipt(pipeline: Path) -> Any:
    """What a pipeline was trained from, and how long that took."""
    return json.loads((pipeline.parent / "run.json").read_bytes())  # srsly misreads 0.0006


def _digest(path: Path) -> str:
    return hashlib.md5(path.read_bytes()).hexdigest()


def save_results(name: str, results: dict[str, Any]) -> None:
    """Keep figures in metrics/, for the docs' tables, and print the main ones."""
    METRICS.mkdir(exist_ok=True)
    srsly.write_json(METRICS / f"{name}.json", results)
    for key, value in results.items():
        if isinstance(value, float):
            print(f"{name}  {key}: {value:.3f}", flush=True)
