"""A text with its spans, in the shape of the shared task's files."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Label(NamedTuple):
    """A span in code points; the end is exclusive."""

    start: int
    end: int
    technique: str
    score: float | None = None


@dataclass
class Record:
    id: str | int
    text: str
    labels: list[Label] = field(default_factory=list)
    # Techniques that nobody looked for in this text, so that their absence says nothing.
    unlabelled: tuple[str, ...] = ()
    # The user's other columns.
    extra: dict[str, Any] = field(default_factory=dict)
