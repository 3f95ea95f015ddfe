"""Find propaganda techniques in text with spaCy."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .loading import load

if TYPE_CHECKING:
    from .detection.in_memory import detect
    from .detection.span_scores import select_spans
    from .report.notebook import render

    __version__: str

__all__ = ["detect", "load", "render", "select_spans"]

# These are imported on first use, because spaCy and pyarrow take a while.
_HOMES = {
    "detect": ".detection.in_memory",
    "render": ".report.notebook",
    "select_spans": ".detection.span_scores",
}


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module(".detection.origin", __name__).package_version()
    if name in _HOMES:
        return getattr(import_module(_HOMES[name], __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*globals(), *_HOMES, "__version__"]
