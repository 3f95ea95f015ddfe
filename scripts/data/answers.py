"""The short notation in which labellers write spans. corpus/labelling.md describes it."""

import re
from collections.abc import Iterable, Iterator

from spacy_propaganda.errors import InputError
from spacy_propaganda.records import TextSpan

TECHNIQUES = {
    "AU": "Appeal to authority",
    "FE": "Appeal to fear/prejudice",
    "BW": "Black-and-white Fallacy/Dictatorship",
    "CO": "Causal Oversimplification",
    "DO": "Doubt",
    "EX": "Exaggeration/Minimisation",
    "FW": "Flag-waving",
    "GG": "Glittering generalities (Virtue)",
    "LL": "Loaded Language",
    "ST": "Misrepresentation of Someone's Position (Straw Man)",
    "NC": "Name calling/Labeling",
    "OB": "Obfuscation, Intentional vagueness, Confusion",
    "RH": "Presenting Irrelevant Data (Red Herring)",
    "HI": "Reductio ad hitlerum",
    "RE": "Repetition",
    "SL": "Slogans",
    "SM": "Smears",
    "TT": "Thought-terminating cliché",
    "WH": "Whataboutism",
    "BA": "Bandwagon",
}
CODES = {technique: code for code, technique in TECHNIQUES.items()}

Place = tuple[int, int]
_ITEM = re.compile(r"(?P<codes>\S+)\s+(?P<fragment>.+?)(?:\s*~(?P<which>[1-9]\d*|all))?")
_ALIKE = ("\"“”„«»'‘’`", "-‐‑–—", "её")
_LETTER = r"[^\W_\u3400-\u9fff]"  # Chinese has no word borders to respect
_IGNORED = "[\u200b-\u200f\u00ad\ufe0f\u0640\u064b-\u0652]*"  # invisible, or Arabic vowel marks


def parse(answer: str, text: str) -> list[TextSpan]:
    """The spans of an answer such as `LL toxic | NC,LL puppet | SM *`."""
    spans: set[TextSpan] = set()
    problems = []
    for item in filter(None, map(str.strip, answer.split("|"))):
        try:
            spans.update(_parse_item(item, text))
        except InputError as error:
            problems.append(f"`{item}` {error}")
    if problems:
        raise InputError("; ".join(problems))
    return sorted(spans)


def write(spans: Iterable[TextSpan], text: str) -> str:
    """The answer that gives these spans."""
    codes: dict[Place, list[str]] = {}
    for span in sorted(spans):
        codes.setdefault((span.start, span.end), []).append(CODES[span.technique])
    return " | ".join(f"{','.join(codes[place])} {_fragment(place, text)}" for place in codes)


def _parse_item(item: str, text: str) -> list[TextSpan]:
    match = _ITEM.fullmatch(item)
    if not match:
        raise InputError("needs a code, then a fragment or *")
    codes = match["codes"].split(",")
    if unknown := [code for code in codes if code not in TECHNIQUES]:
        raise InputError(f"has the unknown code {unknown[0]}")
    places = _place(match["fragment"], match["which"], text)
    return [TextSpan(start, end, TECHNIQUES[code]) for start, end in places for code in codes]


def _place(fragment: str, which: str | None, text: str) -> list[Place]:
    if fragment == "*":
        return [_whole(text)]
    found = _occurrences(fragment, text)
    if not found and (gap := re.search(r"…|\.\.\.", fragment)):
        found = _stretches(fragment[: gap.start()].strip(), fragment[gap.end() :].strip(), text)
        if len(found) > 1 and not which:
            raise InputError("fits in more than one way: give more words at its ends")
    if not found:
        raise InputError("is not in the passage")
    if which == "all":
        return found
    if not which:
        return [next((place for place in found if text[slice(*place)] == fragment), found[0])]
    if int(which) > len(found):
        raise InputError(f"has only {len(found)} occurrence(s)")
    return [found[int(which) - 1]]


def _stretches(first: str, last: str, text: str) -> list[Place]:
    start, end = _whole(text)
    heads = _occurrences(first, text) if first else [(start, start)]
    tails = _occurrences(last, text) if last else [(end, end)]
    return [(head[0], tail[1]) for head in heads for tail in tails if head[1] <= tail[0]]


def _occurrences(fragment: str, text: str) -> list[Place]:
    """As whole words if there are any, and else inside words, as in a hashtag."""
    pattern = _IGNORED.join(map(_alike, " ".join(fragment.split())))
    before = f"(?<!{_LETTER})" if re.match(_LETTER, fragment[0]) else ""
    after = f"(?!{_LETTER})" if re.match(_LETTER, fragment[-1]) else ""
    whole_words = [match.span() for match in re.finditer(before + pattern + after, text, re.I)]
    return whole_words or [match.span() for match in re.finditer(pattern, text, re.I)]


def _alike(character: str) -> str:
    if character == " ":
        return r"\s+"
    return f"[{re.escape(next((kind for kind in _ALIKE if character in kind), character))}]"


def _whole(text: str) -> Place:
    return len(text) - len(text.lstrip()), len(text.rstrip())


def _fragment(place: Place, text: str) -> str:
    for fragment in _wordings(place, text):
        try:
            if [span[:2] for span in parse(f"LL {fragment}", text)] == [place]:
                return fragment
        except InputError:
            continue
    raise InputError(f"No fragment stands for {text[slice(*place)]!r}.")


def _wordings(place: Place, text: str) -> Iterator[str]:
    """Ways to write a span, the shortest first."""
    yield "*"
    words = text[slice(*place)].split()
    for count in range(2, len(words) // 2 - 1):
        yield " ".join([*words[:count], "…", *words[-count:]])
    fragment = " ".join(words)
    yield fragment
    yield from (f"{fragment} ~{number}" for number in range(1, len(text.split()) + 1))
