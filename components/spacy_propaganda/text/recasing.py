"""Rewrite shouted words in the case that a cased model knows them in."""

from collections.abc import Callable
from functools import lru_cache

from .words import GLUED, LINE

Tokenize = Callable[[str], list[int]]
LONGEST_ACRONYM = 3


def recase(words: list[str], gaps: list[int], tokenize: Tokenize) -> list[str]:
    """Recase runs of capitals, and lone words too long to be acronyms."""
    cased = [i for i, word in enumerate(words) if word.lower() != word.upper()]
    shouted = [False, *(words[i].isupper() for i in cased), False]
    recased = list(words)
    for i, before, here, after in zip(cased, shouted, shouted[1:], shouted[2:]):
        word = words[i]
        if not here or not (before or after or len(word) > LONGEST_ACRONYM):
            continue
        if i and gaps[i] == GLUED and words[i - 1][-1].isalpha():  # the N'T of DON'T
            recased[i] = word.lower()
            continue
        word = _usual_case(word, tokenize)
        opens_sentence = i == 0 or words[i - 1][-1] in ".!?" or gaps[i] >= LINE
        recased[i] = word[0].upper() + word[1:] if opens_sentence else word
    return recased


@lru_cache(maxsize=50_000)
def _usual_case(word: str, tokenize: Tokenize) -> str:
    def rarity(form: str) -> tuple[int, int]:
        ids = tokenize(f" {form}")
        return len(ids), sum(ids)  # vocabularies list their commonest pieces first

    if len(word) == 1:
        return word if word == "I" else word.lower()
    return min(word.lower(), word.capitalize(), word, key=rarity)
