"""Hide which side a text names, so that the side cannot sway the result."""

from typing import NamedTuple

# For each kind of name: its stand-ins, and who is meant, as forms joined by slashes.
# Stand-ins are famous, so that a backbone knows them for politicians: invented ones cost F1.
# A form with a capital is also an ordinary word, and counts only when it has one.
_KINDS = {
    ("Obama", "Clinton", "Bush"): """
        trump/donald biden/joe obama/barack clinton/hillary harris/kamala sanders/bernie
        pelosi/nancy mcconnell/mitch romney/Mitt Bush Pence cruz reagan carter nixon kennedy
        mccain palin cheney giuliani gingrich desantis rubio vance haley ramaswamy gaetz boebert
        schumer schiff warren cortez/aoc/ocasio buttigieg newsom cuomo whitmer walz kerry
        jeffries mamdani tlaib thatcher blair corbyn starmer sunak farage johnson/boris
        trudeau poilievre
    """,
    ("Democrat", "Republican"): "democrat/Democratic/dem/dnc republican/gop/rnc tory/torie Labour",
    ("liberal", "conservative"): "liberal conservative",
    ("leftist", "rightist"): "leftist rightist",
}
PEOPLE = next(iter(_KINDS))
# Too common to stand for a politician, except before a surname.
_GIVEN_NAMES = """
    adam alexandria andrew bill chuck dick elizabeth gavin george gretchen hakeem hunter jd
    jeb jeremy jimmy john justin keir lauren marco margaret matt michelle mike newt nigel nikki
    pete pierre rashida richard rishi ron ronald rudy sarah ted tim tony vivek zohran
"""
GIVEN_NAMES = frozenset(_GIVEN_NAMES.split())


class Name(NamedTuple):
    stand_ins: tuple[str, ...]
    bearer: str
    ending: str
    needs_capital: bool


NAMES = {
    form.lower() + ending: Name(stand_ins, bearer, ending, form[0].isupper())
    for stand_ins, bearers in _KINDS.items()
    for bearer in bearers.split()
    for form in bearer.split("/")
    for ending in ("", "s")
}


def stand_ins(words: list[str], gaps: list[str]) -> dict[int, str]:
    """What to read in place of each word that names a politician or a party.

    Stand-ins go by order of mention, so two sides stay two. A full name gets one stand-in, at
    its last word, and its other words get nothing. `gaps` holds the white space before each word.
    """
    found = {
        i: name
        for i, word in enumerate(words)
        if (name := NAMES.get(word.lower())) and not (name.needs_capital and word.islower())
    }
    spelled: dict[int, str] = {}
    mentioned: dict[tuple[str, ...], list[str]] = {}
    for i, name in found.items():
        if name.stand_ins == PEOPLE:
            before = words[i - 1] if gaps[i] == " " else ""
            if before.lower() in GIVEN_NAMES and before.islower() == words[i].islower():
                spelled[i - 1] = ""
            if i + 1 in found and gaps[i + 1] == " " and found[i + 1].stand_ins == PEOPLE:
                spelled[i] = ""
                continue
        bearers = mentioned.setdefault(name.stand_ins, [])
        if name.bearer not in bearers:
            bearers.append(name.bearer)
        spelled[i] = name.stand_ins[bearers.index(name.bearer) % len(name.stand_ins)] + name.ending
    return spelled
