"""Notice texts that an English pipeline cannot read."""

import re
from collections.abc import Iterable
from importlib import import_module

_NOT_PROSE = re.compile(r"https?://\S+|[@#]\w+")
_WORD = re.compile(r"[^\W\d_]+")
_LATIN = re.compile("[A-Za-z\u00c0-\u024f\u1e00-\u1eff]")
_LATIN_SCRIPT_LANGUAGES = "es de pt it nl pl tr id ro sv da cs hu fi hr tl fr".split()  # noqa: SIM905


def is_plainly_not_english(texts: Iterable[str]) -> bool:
    """Most letters are of another script, or another language's stop words far outnumber ours."""
    sample = _NOT_PROSE.sub(" ", " ".join(text[:500] for text in texts))
    words = _WORD.findall(sample.lower())
    letters = "".join(words)
    if len(_LATIN.findall(letters)) < len(letters) / 2:
        return len(letters) >= 4
    english = _count_stop_words(words, "en")
    if english >= len(words) / 4:
        return False
    enough = max(3, 2 * english, len(words) / 5)
    long_words = [word for word in words if len(word) > 1]  # some lists have the whole alphabet
    return any(_count_stop_words(long_words, lang) >= enough for lang in _LATIN_SCRIPT_LANGUAGES)


def _count_stop_words(words: list[str], lang: str) -> int:
    if len(words) < 3:
        return 0
    stop_words = import_module(f"spacy.lang.{lang}.stop_words").STOP_WORDS
    return sum(word in stop_words for word in words)
