"""Find propaganda techniques in text with spaCy."""

from typing import TYPE_CHECKING, Any

from .loading import load

if TYPE_CHECKING:
    from .report.notebook import render

__all__ = ["load", "render"]


def __getattr__(name: str) -> Any:
    if name == "render":  # on first use, because it imports spaCy
        from .report.notebook import render

        return render
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
