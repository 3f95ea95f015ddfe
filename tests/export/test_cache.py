import shutil
from functools import partial

import pytest
import spacy
from huggingface_hub import cached_assets_path

from spacy_propaganda.errors import InputError
from spacy_propaganda.export.cache import ready_to_run
from tests import tiny


@pytest.fixture
def adapter(backbone, tmp_path, monkeypatch):
    """A saved adapter pipeline, whose backbone lies beside it."""
    cache = partial(cached_assets_path, assets_dir=tmp_path / "cache")
    monkeypatch.setattr("spacy_propaganda.export.cache.cached_assets_path", cache)
    own_backbone = str(shutil.copytree(backbone, tmp_path / "backbone"))
    nlp = tiny.overfit(tiny.build("one_pass", own_backbone, adapter_rank=4), learn_rate=0.01)
    nlp.to_disk(tmp_path / "adapter")
    return tmp_path / "adapter"


def test_the_backbone_is_needed_once_for_each_version(adapter, tmp_path):
    exported = ready_to_run(adapter)
    shutil.rmtree(tmp_path / "backbone")
    assert ready_to_run(adapter) == exported and exported.is_relative_to(tmp_path / "cache")
    tiny.assert_learnt(spacy.load(exported))

    with (adapter / "meta.json").open("a") as meta:
        meta.write("\n")
    with pytest.raises(InputError, match="network connection on first use"):
        ready_to_run(adapter)


def test_an_interrupted_export_is_made_again(adapter):
    exported = ready_to_run(adapter)
    (exported / "mrc_span_detector" / "model").write_bytes(b"half")
    exported.rename(exported.with_name("unfinished"))
    tiny.assert_learnt(spacy.load(ready_to_run(adapter)))
