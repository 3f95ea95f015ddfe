"""The phrases that spans mark, so that the report can count them over all texts."""

import re
import unicodedata
from collections import Counter

MAX_PHRASES = 100_000
_LONGEST = 100  # characters: a longer span is a passage, and recurs only in copies of its text
_PLAIN_MARKS = str.maketrans("‘’ʼ“”„", "'''\"\"\"")
_EDGES = re.compile(r"""\A[\s'".,;:!?…()\[\]«»—–-]+|[\s'".,;:!?…()\[\]«»—–-]+\Z""")
NO_PHRASE = -1


class Phrases:
    """Gives one number to all spellings of a phrase, such as "Fake news!" and "FAKE  NEWS"."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._uses: Counter[int] = Counter()

    def number(self, fragment: str) -> int:
        if len(fragment) > _LONGEST:
            return NO_PHRASE
        plain = unicodedata.normalize("NFC", fragment).lower().translate(_PLAIN_MARKS)
        phrase = " ".join(_EDGES.sub("", plain).split())
        if not phrase:
            return NO_PHRASE
        number = self._numbers.setdefault(phrase, len(self._numbers))
        self._uses[number] += 1
        return number

    def commonest(self) -> dict[int, str]:
        """The phrases that the page holds, by their numbers."""
        kept = {number for number, _ in self._uses.most_common(MAX_PHRASES)}
        return {number: phrase for phrase, number in self._numbers.items() if number in kept}
