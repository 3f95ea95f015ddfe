"""Change the parties and politicians that a text names."""

import random
import re
from collections.abc import Mapping
from dataclasses import replace

from spacy_propaganda.records import Record
from spacy_propaganda.text.stand_ins import StandIns, default_table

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

# Politicians of the same side, whom neither the stand-ins nor `rename` know.
_ABROAD = """
    trump/bolsonaro biden/lula donald/jair joe/luiz bush/sarkozy obama/hollande george/nicolas
    barack/francois romney/merz clinton/scholz mitt/friedrich hillary/olaf mcconnell/meloni
    pelosi/schlein mitch/giorgia nancy/elly cruz/dutton sanders/albanese ted/peter bernie/anthony
    pence/abascal harris/zapatero reagan/chirac carter/mitterrand
"""
ABROAD = dict(pair.split("/") for pair in _ABROAD.split())

_SURNAMES = """
    abbott alvarez andersen baker banerjee becker bennett brandt burke campbell castillo chen
    collins costa dawson delgado doyle dubois edwards ferrari fischer fletcher foster garcia
    gallagher goldberg graham gupta haddad hansen hayes hoffman hughes ivanov jensen kaplan keller
    khan kim kowalski larsen lindqvist lopez maguire mendoza miller moreau morgan murphy nakamura
    nguyen novak okafor olsen ortega palmer patel perkins petrov quinn ramirez reyes rossi russell
    sato schmidt shapiro silva singh sullivan thornton turner vargas vogel wagner walsh yilmaz
"""


def swap_sides(record: Record) -> Record:
    return _substitute(record, OPPOSITES)


def move_abroad(record: Record) -> Record:
    return _substitute(record, ABROAD)


def rename(record: Record, chance: random.Random) -> Record:
    """Give well-known politicians everyday surnames, to teach that any name reads alike."""
    words = dict.fromkeys(re.findall(r"\w+", record.text.lower()))
    known = [word for word in words if word in NAMES and NAMES[word].is_person]
    return _substitute(record, {word: chance.choice(_SURNAMES.split()) for word in known})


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
