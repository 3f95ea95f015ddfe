"""Read through disguises: styled letters, look-alikes, invisible characters, HTML entities."""

import html
import re
import unicodedata
from functools import lru_cache
from html.entities import html5
from itertools import accumulate
from typing import NamedTuple

_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z]\w{1,30});")
# Styles that Unicode's compatibility forms leave out.
_STYLED_NAME = re.compile(
    r"(?:LATIN LETTER SMALL CAPITAL|(?:NEGATIVE|SQUARED|PARENTHESIZED) .*LATIN \w+ LETTER) (\w)"
)
_STRIKES = "\u0332\u0333\u0334\u0335\u0336\u0337\u0338\u034f"
_FOREIGN = "асеорхуіјѕһԁԛԝАВСЕНІЈКМОРЅТХУαορνιΑΒΕΖΗΙΚΜΝΟΡΤΥΧ"
_TO_LATIN = str.maketrans(_FOREIGN, "aceopxyijshdqwABCEHIJKMOPSTXYaopviABEZHIKMNOPTYX")
_LOOK_ALIKE = re.compile(f"[{_FOREIGN}]")
_LATIN_LOOKING_WORD = re.compile(rf"(?<![^\W\d_])[A-Za-z{_FOREIGN}]++(?![^\W\d_])")
_TRULY_FOREIGN = re.compile(f"(?![{_FOREIGN}])[\u0370-\u052f]")
_LATIN = re.compile("[A-Za-z]")
_ONLY_LATIN = re.compile(f"(?![{_FOREIGN.translate(_TO_LATIN)}])[A-Za-z]")
_LINK = re.compile(r"https?://\S+")
_NEARBY = 30  # characters
_STRAIGHT = str.maketrans("‘’‚‛´ʼ“”„‟", "''''''\"\"\"\"")


class NormalForm(NamedTuple):
    text: str
    # For each offset of the user's text, its end included, the offset in `text`.
    places: list[int] | range


def normal_form(text: str) -> NormalForm:
    same_places = range(len(text) + 1)
    if text.isascii() and "&" not in text:
        return NormalForm(text, same_places)
    entities = [m for m in _ENTITY.finditer(text) if m[1][0] == "#" or f"{m[1]};" in html5]
    if not entities and all(_plain(character) == character for character in set(text)):
        return NormalForm(_without_look_alikes(text), same_places)
    parts = list(map(_plain, text))
    for entity in entities:
        meant = "".join(map(_plain, html.unescape(f"&{entity[1]};")))
        parts[entity.start() : entity.end()] = [meant] + [""] * (len(entity[0]) - 1)
    return NormalForm(_without_look_alikes("".join(parts)), [0, *accumulate(map(len, parts))])


def with_straight_quotes(text: str) -> str:
    """Of the same length."""
    return text if text.isascii() else text.translate(_STRAIGHT)


@lru_cache(maxsize=20_000)
def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cf" or character in _STRIKES:
        return ""
    if styled := _STYLED_NAME.fullmatch(unicodedata.name(character, "")):
        return styled[1].lower()
    plain = unicodedata.normalize("NFKC", character)
    is_ligature = category == "Ll" and plain.isalpha()
    # Not "™", "½" or "…", which are no disguise, nor a kind of white space.
    return plain if is_ligature or (len(plain) == 1 and not plain.isspace()) else character


def _without_look_alikes(text: str) -> str:
    """A word that both scripts can spell is Latin only among Latin words: "сор" is Russian too."""
    if not _LOOK_ALIKE.search(text):
        return text
    prose = _LINK.sub(lambda link: " " * len(link[0]), text)  # links are Latin in any language

    def latin(word: re.Match[str]) -> str:
        if word[0].isascii():
            return word[0]
        nearby = max(word.start() - _NEARBY, 0), word.end() + _NEARBY
        among_latin = _LATIN.search(word[0]) or _LATIN.search(prose, *nearby)
        is_latin = among_latin and not _TRULY_FOREIGN.search(text, *nearby)
        return word[0].translate(_TO_LATIN) if is_latin or _ONLY_LATIN.search(word[0]) else word[0]

    return _LATIN_LOOKING_WORD.sub(latin, text)
