from importlib.util import find_spec

import pytest
import spacy

from spacy_propaganda.bundled import BUNDLED
from spacy_propaganda.detection import cluster, detector
from spacy_propaganda.detection.detector import Detector, Settings
from spacy_propaganda.records import Record


class KillsItsFirstWorker:
    """Ends the first process that unpickles it, and is None to the next."""

    def __init__(self, marker):
        self.marker = str(marker)

    def __reduce__(self):
        code = "import os\nif not os.path.exists(marker): os.mkdir(marker); os._exit(1)"
        return exec, (code, {"marker": self.marker})


@pytest.mark.skipif(not find_spec("ray"), reason="needs the ray extra")
def test_ray_gives_the_results_of_one_process_though_a_worker_dies(tmp_path, monkeypatch):
    records = [Record(i, f"These {i} corrupt clowns lie!", extra={"x": None}) for i in range(12)]
    settings = Settings(threshold=0.05)
    expected = list(Detector(settings.load()).label(records))
    records[7].extra = {"x": KillsItsFirstWorker(tmp_path / "died")}
    monkeypatch.setattr(detector, "CHUNK_TEXTS", 3)
    assert list(cluster.RayDetector(settings, "local").label(records)) == expected
    assert (tmp_path / "died").exists()
    assert any(record.spans for record in expected)


@pytest.mark.parametrize(
    ("args", "address"),
    [
        (["--ray", "posts.txt"], "local"),
        (["posts.txt", "--ray"], "local"),
        (["--ray", "127.0.0.1:6379", "posts.txt"], "127.0.0.1:6379"),
    ],
)
def test_the_address_is_optional(run, rule_pipeline, tmp_path, monkeypatch, args, address):
    seen = []
    monkeypatch.setattr(cluster, "label_on_ray", lambda c, s, address: seen.append(address) or c)
    (tmp_path / "posts.txt").write_text("A post")
    assert "A post" in run("detect", "--model", rule_pipeline, *args).stdout
    assert seen == [address]


@pytest.mark.parametrize(
    ("gpu_id", "own_model"), [(0, str(BUNDLED["accurate"].folder)), (-1, "accurate")]
)
def test_workers_get_the_pipeline_and_never_the_export_for_the_cpu(monkeypatch, gpu_id, own_model):
    loaded, sent = [], []
    monkeypatch.setattr(Settings, "load", lambda own: loaded.append(own) or spacy.blank("xx"))
    monkeypatch.setattr(cluster, "label_on_ray", lambda c, settings, a: sent.append(settings) or c)
    settings = Settings("accurate", 0.5, gpu_id)
    list(cluster.RayDetector(settings, "local").label([]))
    assert (loaded, sent) == ([Settings(own_model, 0.5, -1)], [settings])
