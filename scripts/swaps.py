"""Swap the parties and politicians that a text names for their opposites."""

import re
from dataclasses import replace

from spacy_propaganda.formats.records import Record

# One word for one word, so that word-level labels carry over.
_PAIRS = """
    republican/democrat republicans/democrats conservative/liberal conservatives/liberals
    gop/dnc rightists/leftists trump/biden donald/joe bush/obama george/barack romney/clinton
    mitt/hillary mcconnell/pelosi mitch/nancy cruz/sanders ted/bernie pence/harris
    reagan/carter tory/labour
"""
OPPOSITES = {"democratic": "republican", "dems": "republicans"}
for _pair in _PAIRS.split():
    _right, _left = _pair.split("/")
    OPPOSITES |= {_right: _left, _left: _right}
_NAME = re.compile(rf"\b(?:{'|'.join(OPPOSITES)})\b", re.IGNORECASE)


def swap_sides(record: Record) -> Record:
    growth = [
        (match.start(), len(_opposite(match)) - len(match[0]))
        for match in _NAME.finditer(record.text)
    ]
    text = _NAME.sub(_opposite, record.text)

    def moved(offset: int) -> int:
        return offset + sum(change for start, change in growth if start < offset)

    labels = [
        label._replace(start=moved(label.start), end=moved(label.end)) for label in record.labels
    ]
    return replace(record, text=text, labels=labels)


def _opposite(match: re.Match[str]) -> str:
    name = match[0]
    opposite = OPPOSITES.get(name.lower(), name)
    if name.isupper():
        return opposite.upper()
    return opposite.capitalize() if name[0].isupper() else opposite
