"""Fetch a backbone from the Hugging Face Hub, or from a folder."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..errors import InputError


def download(loader: str, name: str, **options: Any) -> Any:
    """Call `transformers.<loader>.from_pretrained` quietly."""
    import transformers

    verbosity = transformers.logging.get_verbosity()
    transformers.logging.set_verbosity_error()  # it lists the unused language-model head
    try:
        with _plain_failure(name):
            return getattr(transformers, loader).from_pretrained(name, **options)
    finally:
        transformers.logging.set_verbosity(verbosity)


def commit_of(name: str, revision: str | None) -> str | None:
    """The commit that a branch or tag stands for now, by default main. A folder has none."""
    if Path(name).is_dir():
        return None
    if revision and re.fullmatch("[0-9a-f]{40}", revision):
        return revision
    from transformers.utils import cached_file

    with _plain_failure(name):
        config = cached_file(name, "config.json", revision=revision)
    return Path(str(config)).parent.name  # the cache keeps each commit's files in such a folder


@contextmanager
def _plain_failure(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"Cannot load the backbone '{name}'. It must be a local folder or a model on "
            f"huggingface.co, which needs a network connection on first use. ({error})"
        ) from error
