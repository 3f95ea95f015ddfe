"""The shipped configs, and spaCy's own commands on our components."""

from pathlib import Path

import pytest
import spacy
import srsly
from spacy.cli import app
from spacy.cli.find_threshold import find_threshold
from spacy.cli.train import train as spacy_train
from typer.testing import CliRunner

from tests import tiny

CONFIGS = sorted((Path(__file__).parents[2] / "configs").glob("*.cfg"))
F1 = "spans_propaganda_f"


def spacy_command(*args):
    result = CliRunner().invoke(app, [str(arg) for arg in args], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


@pytest.fixture
def train(backbone, tiny_corpus):
    def run(config, output, **overrides):
        overrides = {
            "paths.train": str(tiny_corpus),
            "paths.dev": str(tiny_corpus),
            "vars.backbone": backbone,
            "training.max_steps": 4,
            "training.eval_frequency": 2,
            **overrides,
        }
        spacy_train(config, output, overrides=overrides)
        return spacy.load(output / "model-best")

    return run


@pytest.mark.parametrize("config", CONFIGS, ids=lambda path: path.stem)
def test_each_config_trains_and_resumes(train, config, tmp_path):
    nlp = train(config, tmp_path)
    assert nlp.config["training"]["score_weights"][F1] == 1
    assert F1 in nlp.meta["performance"]
    assert len(nlp.pipeline[-1][1].labels) == 20
    losses = nlp.update(tiny.examples(nlp, tiny.FLAT), sgd=nlp.resume_training())
    assert all(losses[name] > 0 for name in nlp.pipe_names)


def test_a_second_stage_starts_from_the_first(train, trained, tmp_path):
    trained("one_pass").to_disk(tmp_path / "first")
    config = next(path for path in CONFIGS if path.stem == "one_pass")
    nlp = train(config, tmp_path / "second", **{"paths.start_from": str(tmp_path / "first")})
    assert nlp.meta["performance"][F1] == 1


@pytest.mark.parametrize(
    ("system", "name"), [("one_pass", "mrc_span_detector"), ("crf", "crf_span_tagger")]
)
def test_evaluate_find_threshold_benchmark_and_package(
    trained, system, name, tiny_corpus, tmp_path
):
    model = tmp_path / "model"
    trained(system).to_disk(model)

    spacy_command("evaluate", model, tiny_corpus, "--spans-key=propaganda", "-o", tmp_path / "f")
    assert srsly.read_json(tmp_path / "f")[F1] == 1

    _, best, trials = find_threshold(model, tiny_corpus, name, "threshold", F1, n_trials=3)
    assert best == trials[0.5] == 1

    speed = spacy_command("benchmark", "speed", model, tiny_corpus, "--batches", 30, "-b", 4)
    assert "words/s" in speed

    spacy_command("package", model, tmp_path, "--name", "tiny", "--build", "none")
    (packaged,) = tmp_path.glob("en_tiny-*/en_tiny/en_tiny-*")
    tiny.assert_learnt(spacy.load(packaged))
