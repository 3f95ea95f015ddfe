import pytest

from scripts.paper import reproduce
from scripts.paper.systems import BERT, MINILM, PAPERS_LEARN_RATE, THE_PAPERS, Setup, settings_of
from spacy_propaganda.training.schedule import LEARN_RATE


@pytest.mark.parametrize(
    ("system", "given", "used", "rate"),
    [
        ("mrc-4", MINILM, MINILM, None),
        ("mrc-4", THE_PAPERS, BERT, PAPERS_LEARN_RATE),
        ("two-stage", THE_PAPERS, "FacebookAI/roberta-base", PAPERS_LEARN_RATE),
        ("bert-mrc-4-enlarged", MINILM, BERT, PAPERS_LEARN_RATE),
    ],
)
def test_the_backbone_and_seed_reach_the_config(system, given, used, rate):
    settings = settings_of(system, Setup(given, seed=2))
    assert (settings["vars.backbone"], settings["system.seed"]) == (used, 2)
    assert settings.get(LEARN_RATE) == rate


def test_figures_are_means_over_the_seeds(monkeypatch):
    saved = {}
    monkeypatch.setattr(reproduce, "build", lambda _, setup: setup.seed)
    monkeypatch.setattr(reproduce, "_scores", lambda n: {"test": n, "test_interval": [n, 2 * n]})
    monkeypatch.setattr(reproduce, "save_results", lambda _, results: saved.update(results))
    reproduce.main(seeds=3)
    assert (saved["seeds"], saved["mrc-4"]) == (3, {"test": 1, "test_interval": [1, 2]})
