"""Rules for a pipeline that is not told a text's language: those of English, and additions."""

import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from runpy import run_path
from types import SimpleNamespace

from spacy.lang.tokenizer_exceptions import URL_PATTERN
from spacy.util import get_lang_class

LANG = "xx"
# The languages that the rules were measured on.
LANGUAGES = ("en", "ar", "de", "es", "fr", "hi", "it", "pl", "pt", "ru", "tr", "uk", "zh")
_HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_ELIDED = "[cdjlmnst]|(?:jus|lors|puis|quoi|quel)?qu|(?:a|da|de|ne|su|que)ll|un|quest|tutt|senz"
# English spelt without its apostrophe, but common words in German, French and Italian.
_NOT_ONLY_ENGLISH = {"im", "dont", "gonna"}
_PREFIXES = [
    "ʺ",  # a quotation mark in some Russian media
    rf"(?i:{_ELIDED})['’](?=(?i:[aeiouyhàâéèêëîôœ])|[\d\"«“])",  # l'Europe, dell'anno
]
_SUFFIXES = [r"(?<=[\u064b-\u0652\u0301])\."]  # after an Arabic vowel sign or a stress mark
_INFIXES = [
    # Each Chinese character is a word: a segmenter would hide some borders of spans.
    rf"(?<=[{_HAN}])|(?=[{_HAN}])",
    r"""[!?;#"ʺ“”„«»()\[\]،؛؟।。、《》「」『』【】]|(?<!\d),|,(?!\d)""",
    r"(?<=[\u0621-\u0652])[._:](?=[\u0621-\u064a])",  # "_" joins the words of a hashtag
    r"(?<=[A-Za-zçğıöşü\d]{2})(?=['’](?!hui)[a-zçğıöşü])",  # Ankara'da, but not м'ясо
    r"(?<=\b[А-ЯЁІЇЄ]\.)(?=[А-ЯЁІЇЄ][а-яёіїє])",  # В.Иванов
]

# These stand before a name or a number, so that a capital after them opens no sentence.
_ABBREVIATIONS = """
    prof dr dra sr sra srta sres dña ee dott dott.ssa sig avv mme mlle hr fr nr ca bzw mio mrd
    ks ds tzw np ul św gen płk m.in doç sn av capt sgt lt col
    св ул вул ім проф акад ген тыс тис напр т.е т.н т.к т.зв د أ
"""
_SHORT_FORMS = frozenset(_ABBREVIATIONS.split())
_BEFORE_ORDINAL = re.compile("(?i)[ai]m|vom|zu[mr]|beim|de[rmns]|die|das|(s?ein|ihr)(e[mnr]?)?")
_AFTER_ORDINAL = re.compile(
    "Januar|Februar|März|April|Mai|Juni|Juli|August|September|Oktober|November|Dezember"
    "|Jahrhunderts?|Dünya"
)
_HINDI_LETTER = re.compile(r"(?:.*\.)?[\u0900-\u097f]{1,3}")  # as in यू.के.; sentences end in "।"


def tokenizer_rules() -> SimpleNamespace:
    """In the shape of a spaCy language's `Defaults`."""
    english = get_lang_class("en").Defaults
    exceptions = english.tokenizer_exceptions.items()
    return SimpleNamespace(
        tokenizer_exceptions={k: v for k, v in exceptions if k.lower() not in _NOT_ONLY_ENGLISH},
        prefixes=[*(english.prefixes or []), *_PREFIXES],
        suffixes=[*(english.suffixes or []), *_SUFFIXES],
        infixes=[*(english.infixes or []), *_INFIXES],
        token_match=None,
        url_match=re.compile(rf"(?!.*[{_HAN}]){URL_PATTERN}").match,
    )


def stop_words_for(words: Iterable[str]) -> set[str]:
    """The list that fits best, and not all at once: "war" and "die" are stop words in German."""
    different = set(words)
    return max(map(_stop_words, LANGUAGES), key=lambda some: len(some & different))


@cache
def _stop_words(lang: str) -> set[str]:
    # Not imported, since importing spaCy's French takes two seconds.
    return run_path(str(files("spacy.lang") / lang / "stop_words.py"))["STOP_WORDS"]


def is_abbreviation(before: str, word: str, after: str) -> bool:
    """Whether a full stop between `word` and `after` only marks a short form or an ordinal."""
    if word.isdecimal():
        is_ordinal = _BEFORE_ORDINAL.fullmatch(before) or _AFTER_ORDINAL.fullmatch(after)
        return len(word) <= 3 and bool(is_ordinal)
    if word == "г":  # a town follows, unless a year went before
        return not before.isdecimal()
    return word.lower() in _SHORT_FORMS or bool(_HINDI_LETTER.fullmatch(word))
