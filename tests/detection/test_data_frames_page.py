import re
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc

import spacy_propaganda

PAGE = Path(__file__).parents[2] / "docs" / "data-frames.md"


@pytest.fixture
def small_english(monkeypatch):
    """A stand-in for en_core_web_sm, unless that is installed."""
    if spacy.util.is_package("en_core_web_sm"):
        return
    load, nlp = spacy.load, spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "ORG", "pattern": "The New York Times"}])
    monkeypatch.setattr(
        spacy, "load", lambda name, **kw: nlp if name == "en_core_web_sm" else load(name, **kw)
    )


def test_the_examples_run_and_mean_what_the_page_says(small_english, capsys):
    pytest.importorskip("pandas")
    names = {}
    for code in re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL):
        exec(code, names)
    assert names["rates"]["ann"] > names["rates"]["bob"]
    assert re.search(r"clowns stands beside \[.*New York Times'\]", capsys.readouterr().out)

    doc = names["doc"]
    for copy, keeps_scores in [
        (doc.copy(), True),
        (Doc(doc.vocab).from_bytes(doc.to_bytes()), True),
        (Doc(doc.vocab).from_json(doc.to_json()), False),
        (Doc.from_docs([doc, doc]), False),
    ]:
        span = spacy_propaganda.select_spans(copy)[0]
        assert (span._.propaganda_score is not None) == keeps_scores
