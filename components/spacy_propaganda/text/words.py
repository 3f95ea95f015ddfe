"""A Doc's words as a model reads them: in their normal form, each with the gap before it."""

from typing import NamedTuple

from spacy.attrs import IDX, ORTH, SPACY
from spacy.tokens import Doc

from .normal_form import normal_form, with_straight_quotes

GLUED, SPACE, LINE, BLANK_LINE = range(4)


class Words(NamedTuple):
    """Parallel lists, and their Doc. Tokens that are white space or invisible are no words."""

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
    if (plain := with_straight_quotes(normal.text)) != text:
        places = normal.places
        written = [plain[places[at] : places[at + len(w)]] for w, (_, _, at) in zip(written, rows)]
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


def _gap(space: str) -> int:
    line_breaks = len(f"{space}.".splitlines()) - 1
    return SPACE + min(line_breaks, 2)
