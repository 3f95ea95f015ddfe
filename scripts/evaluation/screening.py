"""What a screen would leave of a pipeline's candidates, given the screen's own spans."""

from bisect import bisect_right
from collections.abc import Sequence

from spacy_propaganda.records import Record
from spacy_propaganda.training.tuning import Candidates, Predictions

from ..data import parts


def screened(records: Sequence[Record], raw: Candidates, hints: Predictions) -> Candidates:
    """The candidates in passages that hold a hint."""
    kept = []
    for record, candidates, spans in zip(records, raw, hints, strict=True):
        cuts = [passage.extra[parts.OFFSET] for passage in parts.passages([record])[1:]]
        read = {bisect_right(cuts, span.start) for span in spans}
        kept.append([c for c in candidates if bisect_right(cuts, c.start) in read])
    return kept
