"""These run only where CuPy and torch find a GPU."""

import subprocess
import sys

import pytest
import spacy
import srsly
from thinc.util import has_cupy_gpu, has_torch_cuda_gpu

import spacy_propaganda
from spacy_propaganda.bundled import BUNDLED
from spacy_propaganda.encoders.encoder import encoder_shim
from tests import tiny

pytestmark = pytest.mark.skipif(not (has_cupy_gpu and has_torch_cuda_gpu), reason="needs a GPU")
SAMPLE = "These corrupt clowns will destroy our great nation!"


@pytest.fixture
def gpu():
    spacy.require_gpu()
    yield
    spacy.require_cpu()


@pytest.mark.parametrize("system", tiny.SYSTEMS)
def test_trained_on_a_gpu_and_used_on_a_cpu(system, backbone, gpu, tmp_path):
    nlp = tiny.overfit(tiny.build(system, backbone))
    tiny.assert_learnt(nlp)
    nlp.to_disk(tmp_path)
    spacy.require_cpu()
    tiny.assert_learnt(spacy.load(tmp_path))


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_pipeline_runs_on_the_gpu(name, gpu):
    nlp = spacy_propaganda.load(name)
    backbone = encoder_shim(nlp.get_pipe("mrc_span_detector").model.layers[0]).module
    assert next(backbone.parameters()).is_cuda
    assert {tiny.LOADED, tiny.NAME} <= {technique for *_, technique in tiny.spans(nlp(SAMPLE))}


def test_the_commands_take_a_gpu_id(backbone, tmp_path):
    def propaganda(*args):
        subprocess.run([sys.executable, "-m", "spacy_propaganda", *map(str, args)], check=True)

    labels = [{"start": 5, "end": 10, "technique": tiny.NAME}]
    rows = [{"id": i, "text": f"that crook {i}", "labels": labels} for i in range(40)]
    data, found = tmp_path / "data.jsonl", tmp_path / "found.jsonl"
    srsly.write_jsonl(data, rows)
    options = ["--backbone", backbone, "--epochs", 60, "--learn-rate", 0.003, "--no-wheel"]
    propaganda("train", data, *options, "--gpu-id", 0, "-o", tmp_path / "mine")
    propaganda("detect", data, "--model", tmp_path / "mine/pipeline", "--gpu-id", 0, "-o", found)
    fragments = [[s["text_fragment"] for s in row["labels"]] for row in srsly.read_jsonl(found)]
    assert fragments == [["crook"]] * len(rows)
