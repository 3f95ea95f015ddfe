"""Call `spacy train` so that an interrupted workflow resumes where it stopped."""

import hashlib
import json
import shutil
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy.cli.train import train as spacy_train
from spacy.tokens import DocBin

from spacy_propaganda.formats.docs import record_to_doc
from spacy_propaganda.records import Record
from spacy_propaganda.training.schedule import schedule_overrides

CONFIGS = Path(__file__).parents[2] / "configs"
TRAINING = Path("training")
METRICS = Path("metrics")
PIPELINE = "model-last"  # never model-best: no held-out text may choose a checkpoint


def write_docs(records: Iterable[Record], path: Path, beside: Path | None = None) -> Path:
    """`beside` is a DocBin whose Docs are written too."""
    nlp = spacy.blank("en")
    docs = DocBin(["ORTH"], docs=(record_to_doc(nlp, record) for record in records))
    if beside:
        docs.merge(DocBin().from_disk(beside))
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
    if receipt_path.exists():
        if receipt(pipeline)["inputs"] == inputs:
            return pipeline
        # The last result took long to make, and `spacy train` would delete it.
        outdated = run.with_name(f"{run.name}-outdated")
        shutil.rmtree(outdated, ignore_errors=True)
        run.rename(outdated)
    run.mkdir(parents=True, exist_ok=True)

    docs = list(DocBin().from_disk(data).get_docs(spacy.blank("en").vocab))
    loaded = spacy.util.load_config(config_path, overrides=settings or {})
    DocBin(docs=docs[:4]).to_disk(run / "sample.spacy")  # `spacy train` must evaluate on something
    overrides = {
        "paths.train": str(data),
        "paths.dev": str(run / "sample.spacy"),
        "paths.start_from": start_from and str(start_from),
        **schedule_overrides(loaded, docs, epochs),
        **(settings or {}),
    }
    started = time.process_time()
    spacy_train(config_path, run, use_gpu=0 if spacy.prefer_gpu() else -1, overrides=overrides)
    shutil.rmtree(run / "model-best")
    srsly.write_json(receipt_path, {"inputs": inputs, "cpu_seconds": time.process_time() - started})
    return pipeline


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
