"""A Doc's words as a model reads them: in their normal form, each with the gap before it."""

import re
from bisect import bisect_left, bisect_right
from typing import NamedTuple

from spacy.attrs import IDX, ORTH, SPACY
from spacy.tokens import Doc

from .normal_form import normal_form, with_straight_quotes

GLUED, SPACE, LINE, BLANK_LINE = range(4)
LINK_START = r"(?i:https?://|(?<![a-z])www\.|pic\.twitter\.com/)"
# Only ASCII, since Chinese goes on without a space. Closing punctuation belongs to the sentence.
_LINK = re.compile(rf"{LINK_START}[\w.~:/?#@!$&*+,;=%-]*[\w/=]", re.ASCII)


class Words(NamedTuple):
    """Parallel lists, and their Doc. White space, invisibles and a link's tail are no words."""

    tokens: list[int]
    spellings: list[str]
    gaps: list[int]
    doc: Doc


def read_words(doc: Doc) -> Words:
    strings = doc.vocab.strings
    rows = doc.to_array([ORTH, SPACY, IDX]).tolist()
    written = [strings[orth] for orth, _, _ in rows]
    text = "".join([token + " " * row[1] for token, row in zip(written, rows)])
    normal = normal_form(text)
    plain, places = with_straight_quotes(normal.text), normal.places
    if plain != text:
        written = [plain[places[at] : places[at + len(w)]] for w, (_, _, at) in zip(written, rows)]
    if "/" in plain:
        _join_links(written, [places[at] for _, _, at in rows], plain)
    tokens, spellings, gaps = [], [], []
    space = ""
    for i, (token, row) in enumerate(zip(written, rows)):
        if spelling := token.strip():
            tokens.append(i)
            spellings.append(spelling)
            gaps.append(SPACE if space == " " else _gap(space) if space else GLUED)
            space = " " * row[1]
        else:
            space += token + " " * row[1]
    return Words(tokens, spellings, gaps, doc)


def _join_links(tokens: list[str], starts: list[int], text: str) -> None:
    """spaCy cuts up a link that is glued to a word, as in Markdown. Its first token gets it all."""
    for link in _LINK.finditer(text):
        first = bisect_right(starts, link.start()) - 1
        tail = range(first + 1, bisect_left(starts, link.end()))
        tokens[first] += "".join(tokens[i][: link.end() - starts[i]] for i in tail)
        for i in tail:
            tokens[i] = tokens[i][link.end() - starts[i] :]


def _gap(space: str) -> int:
    line_breaks = len(f"{space}.".splitlines()) - 1
    return SPACE + min(line_breaks, 2)
