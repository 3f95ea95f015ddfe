"""Change the parties, politicians, countries and religions that a text names."""

import random
import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import cycle

from spacy_propaganda.records import Record
from spacy_propaganda.text.stand_ins import StandIns, default_table

from . import names

NAMES = StandIns(default_table()).names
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


def swap_sides(record: Record) -> Record:
    return _substitute(record, OPPOSITES)


def rename(record: Record, chance: random.Random, widely: bool = False) -> Record:
    """Other names throughout, to teach that any name reads alike.

    Politicians get everyday surnames; countries, peoples and faiths change places.
    """
    surnames = (names.SURNAMES + names.MORE_SURNAMES * widely).split()
    new = {word: chance.choice(surnames) for word in _politicians(record)}
    for entries in names.WIDER_GROUPS if widely else names.GROUPS:
        new |= _by_form(_named(record, entries), chance.sample(entries, len(entries)))
    return _substitute(record, new)


def with_unseen_names(record: Record) -> tuple[Record, Record]:
    """Twice, with names that have no stand-in and that training never swaps: each version
    names the rivals of the other's. They are equal if the text names nobody."""
    versions = []
    for side in (0, 1):
        people = [pair.split("/")[side] for pair in names.UNSEEN_PEOPLE.split()]
        bearers = list(dict.fromkeys(NAMES[word].bearer for word in _politicians(record)))
        new = {
            word: people[bearers.index(NAMES[word].bearer) % len(people)]
            for word in _politicians(record)
        }
        for entries, unseen in zip(names.GROUPS, (names.UNSEEN_COUNTRIES, names.UNSEEN_FAITHS)):
            rivals = [pair.split("|")[side].split("/") for pair in unseen.split()]
            new |= _by_form(_named(record, entries), rivals)
        versions.append(_substitute(record, new))
    return versions[0], versions[1]


def _words(record: Record) -> list[str]:
    return list(dict.fromkeys(re.findall(r"\w+", record.text)))


def _politicians(record: Record) -> list[str]:
    listed = ((word, NAMES.get(word.lower())) for word in _words(record))
    return [
        word.lower()
        for word, name in listed
        if name and name.is_person and not (name.needs_capital and word.islower())
    ]


def _named(record: Record, entries: list[list[str]]) -> list[list[str]]:
    words = {word.lower() for word in _words(record)}
    return [entry for entry in entries if words.intersection(entry)]


def _by_form(old: list[list[str]], new: list[list[str]]) -> dict[str, str]:
    # Reversed, so that "Chinese" is taken for an adjective rather than a plural.
    return {a: b for one, other in zip(old, cycle(new)) for a, b in zip(one[::-1], other[::-1])}


def _substitute(record: Record, new_words: Mapping[str, str]) -> Record:
    def new(match: re.Match[str]) -> str:
        old = match[0]
        if (word := new_words.get(old.lower())) is None:
            return old
        if old.isupper():
            return word.upper()
        return word.capitalize() if old[0].isupper() else word

    growth = [(m.start(), len(new(m)) - len(m[0])) for m in re.finditer(r"\w+", record.text)]

    def moved(offset: int) -> int:
        return offset + sum(change for start, change in growth if start < offset)

    spans = [span._replace(start=moved(span.start), end=moved(span.end)) for span in record.spans]
    return replace(record, text=re.sub(r"\w+", new, record.text), spans=spans)
