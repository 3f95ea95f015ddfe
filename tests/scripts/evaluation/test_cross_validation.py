from scripts.data.mixes import FOLDS
from scripts.evaluation import cross_validate
from scripts.evaluation.real import real_scores
from scripts.evaluation.steadiness import kept_techniques
from spacy_propaganda.records import Record, TextSpan
from spacy_propaganda.training.tuning import Candidate
from tests import tiny

SPAN = TextSpan(0, 4, tiny.SMEARS, 0.5)


def test_a_folds_tuning_does_not_depend_on_its_own_gold(monkeypatch):
    names = ("memes", "news", "real")
    raw = [[Candidate(0, 4, tiny.SMEARS, 0.3 + i / 100, 4, 1)] for i in range(50)]
    gold = [Record(i, "text", [SPAN] * (i > 20)) for i in range(50)]
    monkeypatch.setattr(cross_validate, "variants", lambda _: dict.fromkeys(names, gold))

    def tunings():
        return [cross_validate.tuning_outside(dict.fromkeys(names, raw), f) for f in range(FOLDS)]

    before = tunings()
    for record in gold[::FOLDS]:
        record.spans = []
    assert [old == new for old, new in zip(before, tunings())] == [True] + [False] * 4


def test_a_passage_is_clean_only_if_neither_labeller_found_anything():
    marked, clean = Record(0, "text", [SPAN]), Record(0, "text")
    scores = real_scores([(marked, clean), (clean, clean), (clean, clean)], [[SPAN], [SPAN], []])
    assert (scores["clean"], scores["clean_flagged"]) == (2, 0.5)
    assert (scores["precision"], scores["recall"]) == (0.25, 1)


def test_texts_without_techniques_do_not_flatter_the_swap_figure():
    kept = kept_techniques([[], [], [SPAN], [SPAN]], [[], [], [SPAN], []])
    assert (kept["kept"], kept["kept_of_flagged"]) == (0.75, 0.5)
