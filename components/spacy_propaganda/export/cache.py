"""Export a pipeline on first use, for one whose backbone is too large to ship."""

import gc
import hashlib
import logging
import shutil
from importlib.metadata import version
from pathlib import Path

import spacy
from filelock import FileLock
from huggingface_hub import cached_assets_path

from .pipelines import quantize_encoders

logger = logging.getLogger("spacy_propaganda")


def ready_to_run(pipeline: Path) -> Path:
    """Its int8 export, which is kept in the Hugging Face cache."""
    digest = hashlib.sha256(version("spacy-propaganda").encode())
    for file in sorted(path for path in pipeline.rglob("*") if path.is_file()):
        digest.update(file.read_bytes())
    cache = cached_assets_path("spacy-propaganda", pipeline.name, digest.hexdigest()[:16])
    exported, unfinished = cache / "pipeline", cache / "unfinished"
    if exported.exists():
        return exported
    with FileLock(cache / "lock"):  # an export takes gigabytes, so other processes wait for it
        if not exported.exists():
            logger.warning(
                f"First use of '{pipeline.name}': fetching its backbone and exporting it to "
                f"{cache}. This takes a few minutes, once."
            )
            shutil.rmtree(unfinished, ignore_errors=True)
            nlp = spacy.load(pipeline)
            quantize_encoders(nlp)
            gc.collect()  # the exporter leaves the torch weights in reference cycles
            nlp.to_disk(unfinished)
            unfinished.rename(exported)
    return exported
