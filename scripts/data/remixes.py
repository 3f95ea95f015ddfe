"""New texts made from old ones. They have no labels: a teacher gives them theirs."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence

from spacy_propaganda.records import Record

SHORT_SPAN = 40  # characters
_CLAUSE = re.compile(r".+?(?:[.!?:,]\s+|\n+|$)", re.DOTALL)


def remixes(records: Sequence[Record], count: int, chance: random.Random) -> list[Record]:
    fragments = defaultdict(list)
    for record in records:
        for start, end, technique, _ in record.spans:
            if end - start <= SHORT_SPAN:
                fragments[technique].append(record.text[start:end])

    def transplant(record: Record) -> str:
        """Short spans give way to others of their technique, or to any word."""
        text, free_until = record.text, len(record.text)
        for start, end, technique, _ in sorted(record.spans, reverse=True):
            if end - start <= SHORT_SPAN and end <= free_until:
                new = chance.choice(fragments[technique]) if chance.random() < 0.75 else any_word()
                text, free_until = text[:start] + _cased_like(text, new) + text[end:], start
        return text

    def splice(record: Record) -> str:
        """The opening clauses of one text, and the closing ones of another."""
        first, second = _CLAUSE.findall(record.text), _CLAUSE.findall(chance.choice(records).text)
        opening = "".join(first[: chance.randint(1, len(first))])
        closing = "".join(second[chance.randrange(len(second)) :])
        return opening + " " * (not opening[-1].isspace()) + _cased_like(opening, closing)

    def garble(record: Record) -> str:
        return re.sub(
            r"\w+",
            lambda word: _cased_like(word[0], any_word()) if chance.random() < 0.15 else word[0],
            record.text,
        )

    def any_word() -> str:
        return chance.choice(chance.choice(records).text.split())

    texts = (
        chance.choice([transplant, splice, garble] if record.spans else [splice, garble])(record)
        for record in chance.choices(records, [1 + 2 * bool(r.spans) for r in records], k=count)
    )
    return [Record(f"remix_{i}", text) for i, text in enumerate(texts)]


def _cased_like(model: str, text: str) -> str:
    if model.isupper():
        return text.upper()
    return text.lower() if text.isupper() else text
