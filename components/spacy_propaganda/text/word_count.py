"""How many words a text has, which rates of spans are measured against."""

import re

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"  # Chinese and Japanese
UNSPACED_CHARACTER = re.compile(f"[{_UNSPACED}]")
_WORD = re.compile(rf"[^\W_{_UNSPACED}][^\s—…{_UNSPACED}]*")
# With this, the Chinese translation of the NTREX news sentences is as long as the English.
_CHARACTERS_A_WORD = 1.7


def count_words(text: str) -> int:
    """A word stands between spaces or dashes, and has a letter or a digit.

    Chinese and Japanese have no spaces, so their words are estimated from their characters.
    """
    unspaced = 0 if text.isascii() else len(UNSPACED_CHARACTER.findall(text))
    return len(_WORD.findall(text)) + round(unspaced / _CHARACTERS_A_WORD)
