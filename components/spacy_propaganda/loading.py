"""Open a bundled pipeline, or one of the user's."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .bundled import BUNDLED
from .errors import InputError

if TYPE_CHECKING:
    from spacy.language import Language


def load(
    name: str | Path = "fast", *, threshold: float | None = None, **options: Any
) -> "Language":
    """Load "fast", "accurate", "multilingual", or a pipeline's folder or package name.

    `threshold` is the lowest score that a span may have. Other options go to `spacy.load`.
    """
    import spacy  # here, so that `propaganda --help` starts at once

    from .export import cache, pipelines
    from .pipeline.lookup import change_setting, our_components
    from .text.tokenizer import make_sturdy

    check_threshold(threshold)
    on_gpu = _uses_gpu()
    if bundled := BUNDLED.get(name) if isinstance(name, str) else None:
        name = bundled.folder
        options.setdefault("exclude", ["tokenizer"])  # it would be built twice
        if bundled.is_adapter and not on_gpu:
            name = cache.ready_to_run(name)
    elif not (Path(name, "config.cfg").is_file() or spacy.util.is_package(str(name))):
        raise InputError(
            f"No pipeline '{name}': give {', '.join(BUNDLED)}, a pipeline's folder "
            "or its package name."
        )
    with _without_garbage_collection():
        nlp = spacy.load(name, **options)
        make_sturdy(nlp)
    if bundled and on_gpu:
        pipelines.recover_encoders(nlp)  # an export runs only on the CPU
    if threshold is not None:
        ours = our_components(nlp)
        if not ours:
            raise InputError(f"'{name}' has no propaganda component to set a threshold on.")
        change_setting(nlp, ours[-1], "threshold", threshold)
    return nlp


def check_threshold(threshold: float | None) -> None:
    if threshold is not None and not 0 <= threshold <= 1:
        raise InputError(f"The threshold must lie between 0 and 1, not {threshold}.")


def _uses_gpu() -> bool:
    from thinc.api import get_current_ops

    return get_current_ops().device_type == "gpu"


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """Loading makes many objects and no garbage, and each collection walks all of torch."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
