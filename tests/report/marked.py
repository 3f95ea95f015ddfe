"""Docs with spans, and checks of where a browser draws their marks."""

from itertools import combinations

import spacy

from spacy_propaganda.formats.docs import record_to_doc
from spacy_propaganda.records import Record, TextSpan

NLP = spacy.blank("xx")

# The boxes of every visible character, in order, and of every tag and every line's share of a bar.
BOXES = """sheet => {
  const letters = [], range = new Range();
  const walker = document.createTreeWalker(sheet, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.parentNode.closest('.tag')) continue;
    for (const {0: letter, index} of node.data.matchAll(/\\S/gu)) {
      range.setStart(node, index);
      range.setEnd(node, index + letter.length);
      letters.push([...range.getClientRects()].at(-1).toJSON());
    }
  }
  const scale = sheet.getBoundingClientRect().width / sheet.offsetWidth;
  const tags = [...sheet.querySelectorAll('.tag')].map(tag => ({
    ...tag.getBoundingClientRect().toJSON(), name: tag.firstChild.textContent,
    isCut: tag.scrollWidth > tag.clientWidth + 1}));
  const bars = [...sheet.querySelectorAll('.bar:not(.bridge *)')].flatMap(bar =>
    [...bar.getClientRects()].map(box =>
      ({...box.toJSON(), top: box.bottom - 3 * scale, name: bar.title.split(':')[0]})));
  return {sheet: sheet.getBoundingClientRect().toJSON(), scale, letters, tags, bars};
}"""


def make_doc(text, *spans, score=0.87):
    """`spans` are pairs of a part of the text and a label."""
    found = [TextSpan(at := text.index(part), at + len(part), name, score) for part, name in spans]
    return record_to_doc(NLP, Record(1, text, found))


def shared(a, b, near, far):
    return min(a[far], b[far]) - max(a[near], b[near])


def overlap(a, b, by=1):
    return shared(a, b, "left", "right") > 1 and shared(a, b, "top", "bottom") > by


def assert_marks_fit(page, doc):
    """No mark is cut off or covers anything, and each is under its words. Labels must differ."""
    boxes = page.locator(".text").evaluate(BOXES)
    sheet, letters, tags, bars = (boxes[key] for key in ("sheet", "letters", "tags", "bars"))
    spans = doc.spans["propaganda"]
    assert sorted(tag["name"] for tag in tags) == sorted(span.label_ for span in spans)
    for a, b in combinations(tags + bars, 2):
        assert a["name"] == b["name"] or not overlap(a, b), (a, b)
    for mark in tags + bars:
        # A fallback font's box may reach a little under the line.
        assert not any(overlap(mark, letter, by=3) for letter in letters), mark
        assert mark["bottom"] <= sheet["bottom"] + 1, mark
    for box in tags + letters:
        assert sheet["left"] - 1 <= box["left"] <= box["right"] <= sheet["right"] + 1, box
    assert not any(tag["isCut"] for tag in tags)

    reach = boxes["scale"] * (5 * len(spans) + 3)
    for span in spans:
        first = len("".join(doc.text[: span.start_char].split()))
        own = letters[first : first + len("".join(span.text.split()))]
        own_bars = [bar for bar in bars if bar["name"] == span.label_]
        for letter in own:
            assert any(
                shared(bar, letter, "left", "right") >= letter["width"] - 1
                and -3 <= bar["top"] - letter["bottom"] <= reach
                for bar in own_bars
            ), (span, letter)
        tag = next(tag for tag in tags if tag["name"] == span.label_)
        assert min(abs(tag[side] - own[0][side]) for side in ("left", "right")) <= 1, (span, tag)
        assert tag["top"] >= own[0]["bottom"], (span, tag)
