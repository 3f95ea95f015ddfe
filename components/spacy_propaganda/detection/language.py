"""Tell which texts a pipeline cannot read, so that none of them passes for clean."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from ..bundled import BUNDLED
from ..text.normal_form import normal_form

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier
    from spacy.language import Language

_NOT_PROSE = re.compile(r"https?\S*|www\.\S+|[@#]\w+|\bRT\b|\ufffd")
_PIECE = 200  # characters. Of a long text, the start, the middle and the end are looked at.
# How far, in log-probability, a language must lead those of the pipeline. A few English words, such
# as "lol" or a name, often look a little more like something else.
_LEAD = 7
_NO_LANGUAGE = "zxx"
_BYTES_A_COMMON_WORD = 30  # a text with more English ones than this is English
_ALSO_FOREIGN = {"a", "am", "an", "ca", "do", "i", "in", "me", "no", "on", "re", "so"}
# The identifier tells varieties apart that one pipeline reads. These are spaCy's codes for them.
_VARIETY_OF = {
    **dict.fromkeys(["ary", "arz"], "ar"),
    **dict.fromkeys(["no", "nn"], "nb"),
    **dict.fromkeys(["wuu", "yue"], "zh"),
    "hbo": "he",
    "pcm": "en",
}


def unread_languages(texts: Iterable[str], nlp: "Language") -> list[str | None]:
    """For each text, the code of its language if that plainly is none that the pipeline reads."""
    read = _languages(nlp.meta)
    can_tell = read and read <= _known_languages()
    return [_other_language(_sample(text), read) if can_tell else None for text in texts]


def unread_message(language: str) -> str:
    """What to tell the user about a text for which `unread_languages` gave this code."""
    return (
        f"This text seems to be in {language_name(language)}, which the pipeline cannot read, "
        f"so the result says nothing about it. {_advice(language)}"
    )


def unread_summary(counts: Mapping[str, int]) -> str:
    """The same for many texts, from the number of them in each language."""
    total, ranked = sum(counts.values()), sorted(counts, key=lambda code: -counts[code])
    parts = [f"{counts[code]:,} in {language_name(code)}" for code in ranked[:3]]
    if others := sum(counts[code] for code in ranked[3:]):
        parts.append(f"{others:,} in other languages")
    readable = next(filter(_reader, ranked), ranked[0])
    advice = " ".join(map(_advice, dict.fromkeys([readable, ranked[0]])))
    return (
        f"The pipeline cannot read {total:,} of the texts ({', '.join(parts)}). They are marked "
        f"under unread_language: do not count them as clean. {advice}"
    )


def language_name(code: str) -> str:
    return _spacy_name(code) or f"the language '{code}'"


def prose(text: str) -> str:
    """A text's words in plain small letters, without links, mentions and hashtags."""
    return " ".join(normal_form(_NOT_PROSE.sub(" ", text)).text.lower().split())


def _other_language(sample: str, read: set[str]) -> str | None:
    if "en" in read and _is_plainly_english(sample):
        return None
    best, top_score = identifier().classify(sample)
    best = _VARIETY_OF.get(best, best)
    if best in read or best == _NO_LANGUAGE or not any(map(str.isalpha, sample)):
        return None
    ranking = identifier().rank(sample)
    own_score = next(score for code, score in ranking if _VARIETY_OF.get(code, code) in read)
    return best if top_score - own_score > _LEAD else None


def _is_plainly_english(sample: str) -> bool:
    """Spares most English texts the identifier, which would cost "fast" a tenth of its speed."""
    common = len(_common_english_words().intersection(sample.split()))
    return common >= 2 and common * _BYTES_A_COMMON_WORD >= len(sample.encode(errors="replace"))


def _advice(language: str) -> str:
    name = language_name(language)
    if pipeline := _reader(language):
        return f'The pipeline "{pipeline}" reads {name}: use --model {pipeline}.'
    tokenizer = language if _spacy_name(language) else "xx"
    return f"To train a pipeline for {name}, use: propaganda train FILE --lang {tokenizer}"


def _reader(language: str) -> str | None:
    """The first bundled pipeline that reads it."""
    for pipeline, bundled in BUNDLED.items():
        if language in _languages(json.loads((bundled.folder / "meta.json").read_bytes())):
            return pipeline
    return None


def _spacy_name(code: str) -> str | None:
    from spacy.util import get_lang_class

    try:
        return get_lang_class(code).__name__
    except ImportError:
        return None


def _languages(meta: Mapping[str, Any]) -> set[str]:
    """Empty for a pipeline that reads every language."""
    codes = meta.get("languages", []) if meta["lang"] == "xx" else [meta["lang"]]
    return {_VARIETY_OF.get(code, code) for code in codes}


def _sample(text: str) -> str:
    if len(text) > 3 * _PIECE:
        middle = len(text) // 2
        text = f"{text[:_PIECE]} {text[middle : middle + _PIECE]} {text[-_PIECE:]}"
    return prose(text)


@cache
def identifier() -> "LanguageIdentifier":
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)


@cache
def _common_english_words() -> set[str]:
    from spacy.lang.en.stop_words import STOP_WORDS

    return STOP_WORDS - _ALSO_FOREIGN


@cache
def _known_languages() -> set[str]:
    return {_VARIETY_OF.get(code, code) for code in identifier().labels}
