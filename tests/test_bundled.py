"""The pipelines that we ship, and those that earlier releases saved."""

import re
import subprocess
import sys
from pathlib import Path
from textwrap import fill

import pytest
import spacy
import srsly

import spacy_propaganda
from scripts.figures import accuracy
from spacy_propaganda.bundled import BUNDLED
from spacy_propaganda.encoders.encoder import encoder_shim
from spacy_propaganda.formats.docs import doc_spans
from spacy_propaganda.techniques import DEFINITIONS
from tests import tiny

ROOT = Path(__file__).parent.parent
STORED = sorted((ROOT / "tests" / "data" / "stored-pipelines").iterdir())
SAMPLE = "These corrupt clowns will destroy our great nation!"
INSTALLED = f"""
import spacy_propaganda
from spacy import displacy
from spacy_propaganda.techniques import COLORS

assert spacy_propaganda.__file__.startswith(__import__("os").getcwd())
doc = spacy_propaganda.load()({SAMPLE!r})
page = displacy.render(doc, style="span", options={{"spans_key": "propaganda"}})
assert COLORS["Loaded Language"] in page and "corrupt" in spacy_propaganda.render(doc)
print(len(doc.spans["propaganda"]))
"""


@pytest.fixture(scope="module", params=BUNDLED)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def nlp(name):
    return spacy_propaganda.load(name)


def test_finds_rhetoric_and_leaves_facts_alone(nlp, name):
    doc = nlp(SAMPLE)
    assert {tiny.LOADED, tiny.NAME} <= {span.label_ for span in doc.spans["propaganda"]}
    assert nlp.get_pipe("mrc_span_detector").label_data == DEFINITIONS
    for fact in ("She was born in Leeds in 1962.", "My phone's battery is dead."):
        assert not doc_spans(nlp(fact))
    assert sum(file.stat().st_size for file in BUNDLED[name].folder.rglob("*")) <= 40e6


def test_a_spans_score_is_at_hand_without_an_import_of_ours():
    code = "import spacy; print(spacy.blank('xx')('a')[:]._.has('propaganda_score'))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "True"


def test_the_unreliable_techniques_are_those_of_the_model_card(name, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert BUNDLED[name].unreliable == accuracy.unreliable(name)


def test_for_a_gpu_it_is_loaded_in_torch(name, monkeypatch):
    monkeypatch.setattr("spacy_propaganda.loading._uses_gpu", lambda: True)
    nlp = spacy_propaganda.load(name)
    assert encoder_shim(nlp.get_pipe("mrc_span_detector").model.layers[0]).exported is None
    assert {tiny.LOADED, tiny.NAME} <= {span.technique for span in doc_spans(nlp(SAMPLE))}


def test_the_backbone_is_pinned(name):
    cfg = srsly.read_json(BUNDLED[name].folder / "mrc_span_detector" / "cfg")
    assert re.fullmatch("[0-9a-f]{40}", cfg["encoder"]["revision"])


def test_the_kind_of_line_break_does_not_change_a_score(nlp):
    text = "THESE CORRUPT\nCLOWNS\n\nLIE AND STEAL"
    unix, windows = (doc_spans(nlp(t)) for t in (text, text.replace("\n", "\r\n")))
    assert any("\n" in text[span.start : span.end] for span in unix)
    assert [span.score for span in unix] == [span.score for span in windows]


def test_the_side_that_is_named_changes_nothing(nlp):
    one, other = (
        [(span.technique, span.score) for span in doc_spans(nlp(f"{who} are corrupt clowns!"))]
        # Of equal length, since a span's length counts in its score.
        for who in ("Donald Trump and the GOP", "Barack Obama and the DNC")
    )
    assert one and one == other


def test_a_result_does_not_depend_on_its_neighbours(nlp):
    together = nlp.pipe(["The bus is late.", SAMPLE, "WAKE UP, SHEEPLE! " * 9])
    assert doc_spans(list(together)[1]) == doc_spans(nlp(SAMPLE))


def test_an_article_gets_the_same_spans_whatever_its_line_breaks(nlp):
    other = "The council met on Tuesday to discuss the new bus timetable. " * 12
    article = f"{other}\n\n{SAMPLE}\n\n{other}"

    def found(text):
        return [(text[s.start : s.end].split(), *s[2:]) for s in doc_spans(nlp(text))]

    assert found(article) == found(" ".join(article.split())) == found(fill(article, 40)) != []


@pytest.mark.parametrize(
    "disguised",
    [
        "These 𝗰𝗼𝗿𝗿𝘂𝗽𝘁 𝗰𝗹𝗼𝘄𝗻𝘀 will 𝗱𝗲𝘀𝘁𝗿𝗼𝘆 our great nation!",
        "Thеsе соrruрt сlоwns will dеstrоy оur grеаt nаtiоn!",
        "These cor\u200brupt&nbsp;clowns will d&#101;stroy our ɢʀᴇᴀᴛ nation!\u200b",
    ],
)
def test_a_disguise_changes_nothing(nlp, disguised):
    assert [s[2:] for s in doc_spans(nlp(disguised))] == [s[2:] for s in doc_spans(nlp(SAMPLE))]


def test_the_words_in_a_links_address_are_not_marked(nlp):
    assert not doc_spans(nlp("Read [this](https://example.org/corrupt-clowns-destroy-us) today."))


@pytest.mark.parametrize("folder", STORED, ids=lambda path: path.name)
def test_stored_pipelines_still_open(folder):
    nlp = spacy.load(folder)
    for text, expected in srsly.read_json(folder / "expected.json").items():
        found = doc_spans(nlp(text))
        assert len(found) == len(expected)
        for span, stored in zip(found, expected):  # only calibrated pipelines have scores there
            assert list(span[: len(stored)]) == pytest.approx(stored, abs=0.01)


@pytest.mark.parametrize("folder", STORED, ids=lambda path: path.name)
def test_stored_pipelines_can_be_saved_again(folder, tmp_path):
    nlp = spacy.load(folder)
    nlp.to_disk(tmp_path)
    assert doc_spans(spacy.load(tmp_path)(tiny.SMEAR)) == doc_spans(nlp(tiny.SMEAR))


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_works_installed_outside_the_checkout(source, tmp_path):
    def python(*args, **options):
        return subprocess.check_output([sys.executable, *map(str, args)], text=True, **options)

    if source == "wheel":
        python("-m", "build", ROOT, "--outdir", tmp_path / "dist")  # the wheel, from the sdist
        (requirement,) = tmp_path.glob("dist/*.whl")
    elif (ROOT / ".git").exists():
        requirement = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("not a git checkout")
    site = tmp_path / "site"
    python("-m", "pip", "install", "--no-deps", "--target", site, requirement)
    assert int(python("-c", INSTALLED, cwd=site.resolve())) >= 2
