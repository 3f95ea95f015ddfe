"""Find propaganda techniques in text with spaCy."""

from .loading import load

__all__ = ["load"]
