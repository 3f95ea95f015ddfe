import pytest
import srsly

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


def test_a_system_replaces_its_own_row_with_means_over_the_seeds(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(reproduce, "build", lambda _, setup: setup.seed)
    monkeypatch.setattr(reproduce, "_scores", lambda n: {"test": n, "test_interval": [n, 2 * n]})
    reproduce.main(["crf", "mrc-4"])
    reproduce.main(["mrc-4"], THE_PAPERS, seeds=3)
    assert srsly.read_json("metrics/paper.json") == {
        "crf": {"backbone": MINILM, "seeds": 1, "epochs": 10, "test": 0, "test_interval": [0, 0]},
        "mrc-4": {"backbone": BERT, "seeds": 3, "epochs": 8, "test": 1, "test_interval": [1, 2]},
    }
