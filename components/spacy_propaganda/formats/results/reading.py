"""Read results back, also after someone has sorted, filtered or corrected them."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ...records import Record
from ..annotations.reading import stream_annotations
from ..annotations.sources import AnnotationOptions


def read_results(
    path: Path, *, encoding: str = "utf-8", notes: Counter[str] | None = None
) -> Iterator[Record]:
    """Any file of annotations will do. Unlike those, results keep their scores and columns.

    A record without a text, as in a submission, has the text "".
    """
    options = AnnotationOptions(encoding, scoring=True)
    return stream_annotations([path], options, Counter() if notes is None else notes)
