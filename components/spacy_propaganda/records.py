"""A text with its spans, in the shape of the shared task's files."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple


class TextSpan(NamedTuple):
    """A span in code points; the end is exclusive."""

    start: int
    end: int
    technique: str
    score: float | None = None


class Origin(NamedTuple):
    """What made a result."""

    pipeline: str  # a bundled pipeline's name, or the name in another one's meta
    version: str  # of spacy-propaganda
    threshold: float | None


@dataclass
class Record:
    id: str | int
    text: str
    spans: list[TextSpan] = field(default_factory=list)
    # Techniques that nobody looked for in this text, so that their absence says nothing.
    unlabelled: tuple[str, ...] = ()
    # The user's other columns.
    extra: dict[str, Any] = field(default_factory=dict)
    origin: Origin | None = None
    # The code of the text's language, if the pipeline cannot read it. No spans is then no finding.
    unread_language: str | None = None
