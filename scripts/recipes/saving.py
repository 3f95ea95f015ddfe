"""Save a file or folder so that a stopped run leaves no half of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """Gives a path to write to, which takes the place of `path` once the block has ended."""
    unfinished = path.with_suffix(".partial")
    yield unfinished
    unfinished.replace(path)
