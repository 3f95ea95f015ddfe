"""What reading annotations changed or left out, and what it could not read."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from ...errors import InputError

# Each follows a count.
GROUP_SPANS = "spans with one of PTC's group labels left out, as their technique is unknown"
TEST_ARTICLES = "articles of PTC's test part left out: name its folder to read them"
PLACED = "spans placed where their quoted fragment is, as their offsets differ or are missing"
FRAGMENTS = "spans whose quoted fragment disagrees with their offsets: the offsets were used"
CLIPPED = "spans that ended one character past their text were shortened"
RECOUNTED = "spans whose offsets count {unit}, as the words at their borders show"
RESPELT = "spans of '{name}' read as '{official}'"
REJECTED_SPANS = "rejected spans left out"
UNANNOTATED = "texts left out as rejected, skipped or not yet annotated"
SEVERAL = "texts with several annotations: the ground truth, or else the last, was used"
DELETED = (
    "texts left out, as the table has no row for their text_number. "
    "To keep a text without spans, keep a row and clear its technique"
)
UNREAD = (
    "texts without spans left out, as the pipeline could not read them. "
    "To keep one that you have checked, clear its unread_language"
)

_MOST_ALIKE = 20


def described(notes: Counter[str], file: object) -> Iterator[str]:
    for note, count in (+notes).items():
        yield f"{file}: {count:,} {note}."


class Faults:
    """Gathers bad records, so that one run names them all."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.causes: Counter[str] = Counter()

    def __bool__(self) -> bool:
        return bool(self.lines)

    def add(self, place: str, cause: str) -> None:
        self.causes[cause] += 1
        if self.causes[cause] <= _MOST_ALIKE:  # a wrong column name fails every record
            self.lines.append(f"{place}: {cause}" if place else cause)

    @contextmanager
    def caught(self, place: str = "") -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.add(place, str(error))

    def raise_any(self) -> None:
        more = [
            f"And {count - _MOST_ALIKE:,} more: {cause}"
            for cause, count in self.causes.items()
            if count > _MOST_ALIKE
        ]
        if self.lines:
            raise InputError("\n".join(self.lines + more))
