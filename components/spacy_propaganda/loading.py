"""Open a bundled pipeline, or one of the user's."""

import hashlib
import tempfile
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .errors import InputError

if TYPE_CHECKING:
    from spacy.language import Language

PIPELINES = Path(__file__).parent / "pipelines"


def load(
    name: str | Path = "fast", *, threshold: float | None = None, **options: Any
) -> "Language":
    """Load "fast", "accurate", or a pipeline's folder or package name.

    `threshold` is the lowest score that a span may have. Other options go to `spacy.load`.
    """
    import spacy  # here, so that `propaganda --help` starts at once

    from .pipeline.span_component import SpanComponent

    if threshold is not None and not 0 <= threshold <= 1:
        raise InputError(f"The threshold must lie between 0 and 1, not {threshold}.")
    if name == "fast":
        name = PIPELINES / "fast"
    elif name == "accurate":
        name = cached_export(PIPELINES / "accurate")
    elif not (Path(name, "config.cfg").is_file() or spacy.util.is_package(str(name))):
        raise InputError(
            f"No pipeline '{name}': give fast, accurate, a pipeline's folder or its package name."
        )
    nlp = spacy.load(name, **options)
    if threshold is not None:
        ours = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, SpanComponent)]
        if not ours:
            raise InputError(f"'{name}' has no propaganda component to set a threshold on.")
        ours[-1].cfg["threshold"] = threshold
        nlp.get_pipe_config(ours[-1].name)["threshold"] = threshold  # for `nlp.to_disk`
    return nlp


def cached_export(pipeline: Path) -> Path:
    """The int8 export of a pipeline, made on first use and kept in the Hugging Face cache."""
    import spacy
    from huggingface_hub import cached_assets_path

    from .training.export import export

    digest = hashlib.sha256(version("spacy-propaganda").encode())
    for file in sorted(path for path in pipeline.rglob("*") if path.is_file()):
        digest.update(file.read_bytes())
    cache = cached_assets_path("spacy-propaganda", pipeline.name, digest.hexdigest()[:16])
    exported = cache / "pipeline"
    if not exported.exists():
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            unfinished = Path(scratch, "pipeline")
            export(spacy.load(pipeline)).to_disk(unfinished)
            try:
                unfinished.rename(exported)
            except OSError:
                if not exported.exists():  # else another process got there first
                    raise
    return exported
