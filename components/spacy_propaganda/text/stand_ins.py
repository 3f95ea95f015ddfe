"""Hide which side a text names, so that the side cannot sway the result.

A table has these entries. New pipelines take the one in stand_ins.json, and save it with them.

kinds: for each kind of name, people first, its `stand_ins` and the `names` that they replace.
    Stand-ins are famous, so that a backbone knows them for politicians: invented ones cost F1.
    One bearer's forms are joined by slashes. A form with a capital is also an ordinary word,
    and counts only when it has one.
given_names: too common to stand for a politician, except before a surname.
ordinary_phrases: pairs of words that name nobody, in any case.
"""

import json
from pathlib import Path
from typing import Any, NamedTuple

from .words import SPACE

Table = dict[str, Any]


def default_table() -> Table:
    return json.loads(Path(__file__).with_suffix(".json").read_bytes())


class Name(NamedTuple):
    stand_ins: tuple[str, ...]
    is_person: bool
    bearer: str
    ending: str
    needs_capital: bool


class StandIns:
    def __init__(self, table: Table) -> None:
        self.names = {
            form.lower() + ending: Name(
                tuple(kind["stand_ins"].split()), number == 0, bearer, ending, form[0].isupper()
            )
            for number, kind in enumerate(table["kinds"])
            for bearer in kind["names"].split()
            for form in bearer.split("/")
            for ending in ("", "s")
        }
        self.given_names = frozenset(table["given_names"].split())
        self.ordinary_phrases = frozenset(table["ordinary_phrases"])

    def __call__(self, words: list[str], gaps: list[int]) -> dict[int, str]:
        """What to read in place of each word that names a politician or a party.

        Stand-ins go by order of mention, so two sides stay two. A full name gets one stand-in, at
        its last word, and its other words get nothing.
        """
        found = {
            i: name
            for i, word in enumerate(words)
            if (name := self.names.get(word.lower())) and not self._is_ordinary(words, i, name)
        }
        spelled: dict[int, str] = {}
        mentioned: dict[tuple[str, ...], list[str]] = {}
        for i, name in found.items():
            if name.is_person:
                before = words[i - 1] if gaps[i] == SPACE else ""
                if before.lower() in self.given_names and before.islower() == words[i].islower():
                    spelled[i - 1] = ""
                if i + 1 in found and gaps[i + 1] == SPACE and found[i + 1].is_person:
                    spelled[i] = ""
                    continue
            bearers = mentioned.setdefault(name.stand_ins, [])
            if name.bearer not in bearers:
                bearers.append(name.bearer)
            stand_in = name.stand_ins[bearers.index(name.bearer) % len(name.stand_ins)]
            spelled[i] = stand_in + name.ending
        return spelled

    def _is_ordinary(self, words: list[str], i: int, name: Name) -> bool:
        pairs = (" ".join(words[start : start + 2]).lower() for start in (max(i - 1, 0), i))
        is_in_phrase = not self.ordinary_phrases.isdisjoint(pairs)
        return is_in_phrase or (name.needs_capital and words[i].islower())
