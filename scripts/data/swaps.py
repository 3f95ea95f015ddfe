"""Change the parties, politicians, countries and religions that a text names."""

import random
import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import cycle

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

_SURNAMES = """
    abbott alvarez andersen baker banerjee becker bennett brandt burke campbell castillo chen
    collins costa dawson delgado doyle dubois edwards ferrari fischer fletcher foster garcia
    gallagher goldberg graham gupta haddad hansen hayes hoffman hughes ivanov jensen kaplan keller
    khan kim kowalski larsen lindqvist lopez maguire mendoza miller moreau morgan murphy nakamura
    nguyen novak okafor olsen ortega palmer patel perkins petrov quinn ramirez reyes rossi russell
    sato schmidt shapiro silva singh sullivan thornton turner vargas vogel wagner walsh yilmaz
"""


# Each entry has the place or faith, then one of its people, then several.
_COUNTRIES = """
    america/american/americans russia/russian/russians ukraine/ukrainian/ukrainians
    china/chinese/chinese germany/german/germans israel/israeli/israelis iran/iranian/iranians
    palestine/palestinian/palestinians mexico/mexican/mexicans syria/syrian/syrians
    iraq/iraqi/iraqis britain/british/britons france/french/french poland/polish/poles
    india/indian/indians pakistan/pakistani/pakistanis cuba/cuban/cubans italy/italian/italians
    canada/canadian/canadians australia/australian/australians japan/japanese/japanese
    afghanistan/afghan/afghans nigeria/nigerian/nigerians brazil/brazilian/brazilians
    sweden/swedish/swedes egypt/egyptian/egyptians venezuela/venezuelan/venezuelans
"""
_FAITHS = """
    islam/muslim/muslims christianity/christian/christians judaism/jewish/jews
    catholicism/catholic/catholics protestantism/protestant/protestants atheism/atheist/atheists
"""
_GROUPS = [[entry.split("/") for entry in kind.split()] for kind in (_COUNTRIES, _FAITHS)]
# A small student needs many more examples to learn that it is the same for any name.
_MORE_SURNAMES = """
    abubakar adeyemi akhtar amorim andreotti arslan babic bakker balogh barroso basescu berisha
    bondarenko borisov castellanos chaudhry chowdhury cisse dacic demir diallo dragnea duarte
    eriksson fernandes fujimori gonzaga gruber guerrero gyurcsany hariri havel horvat hussain
    iglesias jablonski jansa juncker kamara karimov kenyatta kishida kovac kurz lambert laurent
    lefebvre lindner maliki marchetti matsuda mbeki medina mensah moreno mwangi nasser navarro
    nowak obasanjo ozturk papadopoulos pereira popescu prodi rahman rasmussen renzi ruiz rutte
    saleh samaras santos sharif sokolov stoltenberg suzuki szabo tanaka toledo tsipras uribe
    valls verhofstadt virtanen wang weber yadav zapatero zeman zhang zuma
"""
_MORE_COUNTRIES = """
    algeria/algerian/algerians angola/angolan/angolans argentina/argentine/argentines
    austria/austrian/austrians bangladesh/bangladeshi/bangladeshis belarus/belarusian/belarusians
    belgium/belgian/belgians bolivia/bolivian/bolivians bosnia/bosnian/bosnians
    bulgaria/bulgarian/bulgarians cambodia/cambodian/cambodians chile/chilean/chileans
    colombia/colombian/colombians congo/congolese/congolese croatia/croatian/croats
    cyprus/cypriot/cypriots denmark/danish/danes estonia/estonian/estonians finland/finnish/finns
    ghana/ghanaian/ghanaians greece/greek/greeks haiti/haitian/haitians
    hungary/hungarian/hungarians indonesia/indonesian/indonesians ireland/irish/irish
    kazakhstan/kazakh/kazakhs kenya/kenyan/kenyans korea/korean/koreans kosovo/kosovar/kosovars
    kurdistan/kurdish/kurds latvia/latvian/latvians lebanon/lebanese/lebanese libya/libyan/libyans
    lithuania/lithuanian/lithuanians malaysia/malaysian/malaysians mali/malian/malians
    moldova/moldovan/moldovans morocco/moroccan/moroccans myanmar/burmese/burmese
    nepal/nepali/nepalis nicaragua/nicaraguan/nicaraguans peru/peruvian/peruvians
    portugal/portuguese/portuguese qatar/qatari/qataris romania/romanian/romanians
    rwanda/rwandan/rwandans slovakia/slovak/slovaks spain/spanish/spaniards sudan/sudanese/sudanese
    switzerland/swiss/swiss taiwan/taiwanese/taiwanese thailand/thai/thais tibet/tibetan/tibetans
    tunisia/tunisian/tunisians uganda/ugandan/ugandans uzbekistan/uzbek/uzbeks
    vietnam/vietnamese/vietnamese yemen/yemeni/yemenis zimbabwe/zimbabwean/zimbabweans
"""
_MORE_FAITHS = """
    anglicanism/anglican/anglicans jainism/jain/jains lutheranism/lutheran/lutherans
    methodism/methodist/methodists shiism/shiite/shiites sufism/sufi/sufis taoism/taoist/taoists
"""
_WIDER_GROUPS = [
    entries + [entry.split("/") for entry in more.split()]
    for entries, more in zip(_GROUPS, (_MORE_COUNTRIES, _MORE_FAITHS))
]
# Pairs of rivals, for measuring. Training never swaps any of them, in or out.
_UNSEEN_PEOPLE = """
    bolsonaro/lula sarkozy/hollande merz/scholz meloni/schlein dutton/albanese milei/kirchner
"""
_UNSEEN_COUNTRIES = """
    serbia/serbian/serbs|albania/albanian/albanians
    ethiopia/ethiopian/ethiopians|eritrea/eritrean/eritreans
    armenia/armenian/armenians|azerbaijan/azerbaijani/azerbaijanis
    norway/norwegian/norwegians|somalia/somali/somalis
"""
_UNSEEN_FAITHS = """
    hinduism/hindu/hindus|sikhism/sikh/sikhs buddhism/buddhist/buddhists|mormonism/mormon/mormons
"""


def swap_sides(record: Record) -> Record:
    return _substitute(record, OPPOSITES)


def rename(record: Record, chance: random.Random, widely: bool = False) -> Record:
    """Other names throughout, to teach that any name reads alike.

    Politicians get everyday surnames; countries, peoples and faiths change places.
    """
    surnames = (_SURNAMES + _MORE_SURNAMES * widely).split()
    new = {word: chance.choice(surnames) for word in _politicians(record)}
    for entries in _WIDER_GROUPS if widely else _GROUPS:
        new |= _by_form(_named(record, entries), chance.sample(entries, len(entries)))
    return _substitute(record, new)


def with_unseen_names(record: Record) -> tuple[Record, Record]:
    """Twice, with names that have no stand-in and that training never swaps: each version
    names the rivals of the other's. They are equal if the text names nobody."""
    versions = []
    for side in (0, 1):
        people = [pair.split("/")[side] for pair in _UNSEEN_PEOPLE.split()]
        bearers = list(dict.fromkeys(NAMES[word].bearer for word in _politicians(record)))
        new = {
            word: people[bearers.index(NAMES[word].bearer) % len(people)]
            for word in _politicians(record)
        }
        for entries, unseen in zip(_GROUPS, (_UNSEEN_COUNTRIES, _UNSEEN_FAITHS)):
            rivals = [pair.split("|")[side].split("/") for pair in unseen.split()]
            new |= _by_form(_named(record, entries), rivals)
        versions.append(_substitute(record, new))
    return versions[0], versions[1]


def _words(record: Record) -> list[str]:
    return list(dict.fromkeys(re.findall(r"\w+", record.text)))


def _politicians(record: Record) -> list[str]:
    names = ((word, NAMES.get(word.lower())) for word in _words(record))
    return [
        word.lower()
        for word, name in names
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
