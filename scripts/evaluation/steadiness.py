"""Does a result stay when only a text's layout, spelling or names change?"""

import random
import re
import string
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from html import escape
from itertools import accumulate
from textwrap import fill

from spacy.language import Language

from spacy_propaganda.records import Record, TextSpan
from spacy_propaganda.scoring import score
from spacy_propaganda.training.tuning import Predictions, predict

LAYOUTS: dict[str, Callable[[str], str]] = {
    "one line": lambda text: " ".join(text.split()),
    "hard-wrapped": lambda text: "\n".join(
        fill(line, 72, break_long_words=False, break_on_hyphens=False) for line in text.split("\n")
    ),
}
_BOLD = dict(
    zip(string.ascii_uppercase + string.ascii_lowercase, map(chr, range(0x1D5D4, 0x1D608)))
)
_CYRILLIC = dict(zip("aceopxy", "асеорху"))
# Each gives what stands in place of one character.
DISGUISES: dict[str, Callable[[str, random.Random], str]] = {
    "styled letters": lambda c, _: _BOLD.get(c, c),
    "look-alikes": lambda c, chance: _CYRILLIC.get(c, c) if chance.random() < 0.5 else c,
    "zero-width characters": lambda c, chance: c + "\u200b" * (chance.random() < 0.2),
    "HTML entities": lambda c, _: escape(c),
    "curly quotes": lambda c, _: {"'": "’", '"': "”"}.get(c, c),
}


def layout_agreement(
    nlp: Language, texts: Sequence[Record], found: Predictions
) -> dict[str, float]:
    """F1 between the spans `found` and those of each other layout. Offsets skip white space."""
    agreement = {}
    for name, lay_out in LAYOUTS.items():
        changed = [replace(record, text=lay_out(record.text)) for record in texts]
        again = map(_without_white_space, changed, predict(nlp, changed))
        agreement[name] = score(zip(map(_without_white_space, texts, found), again))["f1"]
    return agreement


def disguise_agreement(
    nlp: Language, texts: Sequence[Record], found: Predictions
) -> dict[str, float]:
    agreement = {}
    for name, disguise in DISGUISES.items():
        chance, changed = random.Random(0), []
        for record, spans in zip(texts, found):
            parts = [disguise(character, chance) for character in record.text]
            changed.append(Record(record.id, "".join(parts), _moved(spans, map(len, parts))))
        agreement[name] = score(zip((r.spans for r in changed), predict(nlp, changed)))["f1"]
    return agreement


def kept_techniques(one: Predictions, other: Predictions) -> dict[str, float]:
    """Of texts in two versions, the share whose set of techniques is the same in both."""
    sets = [({s.technique for s in a}, {s.technique for s in b}) for a, b in zip(one, other)]
    flagged = [a == b for a, b in sets if a or b]
    return {
        "texts": len(sets),
        "kept": sum(a == b for a, b in sets) / max(len(sets), 1),
        "flagged": len(flagged),
        "kept_of_flagged": sum(flagged) / max(len(flagged), 1),
    }


def _without_white_space(record: Record, spans: Sequence[TextSpan]) -> list[TextSpan]:
    return _moved(spans, (not re.match(r"\s", character) for character in record.text))


def _moved(spans: Sequence[TextSpan], new_lengths: Iterable[int]) -> list[TextSpan]:
    places = [0, *accumulate(new_lengths)]
    return [span._replace(start=places[span.start], end=places[span.end]) for span in spans]
