"""Set some of a user's texts aside, to measure and calibrate on."""

import random
from collections.abc import Collection, Sequence

from ..errors import InputError
from ..records import Record

FEWEST_TEXTS = 10


def split(
    records: Sequence[Record], share: float, seed: int, new_labels: Collection[str] = ()
) -> tuple[list[Record], list[Record]]:
    """The texts to train on, and the others. Copies of a text stay on one side, and both sides
    get their share of the texts with each new label, and of those with any span."""
    held_out: set[str] = set()
    left = {record.text for record in records}
    kinds = [_texts_with(records, label) for label in sorted(new_labels)]
    for texts in [*sorted(kinds, key=len), _texts_with(records, None), set(left)]:
        texts &= left
        held_out.update(random.Random(seed).sample(sorted(texts), round(share * len(texts))))
        left -= texts
    return (
        [record for record in records if record.text not in held_out],
        [record for record in records if record.text in held_out],
    )


def _texts_with(records: Sequence[Record], label: str | None) -> set[str]:
    texts = {r.text for r in records if any(label in (None, s.technique) for s in r.spans)}
    if len(texts) < FEWEST_TEXTS:
        wanted = f"the new label '{label}'" if label else "spans"
        raise InputError(
            f"Training needs at least {FEWEST_TEXTS} different texts with {wanted}, "
            f"and there are {len(texts)}."
        )
    return texts
