"""A saved pipeline holds everything that decides its result, and `start_from` keeps it."""

import shutil
from pathlib import Path

import pytest
import spacy
import srsly
import torch

from spacy_propaganda.encoders import encoder, hub
from spacy_propaganda.encoders.encoder import encoder_shim
from spacy_propaganda.formats.docs import doc_spans
from spacy_propaganda.text.stand_ins import default_table
from tests import tiny

DETECTOR = "mrc_span_detector"
FORMAT_2 = Path(__file__).parents[1] / "data" / "stored-pipelines" / "format-2-calibrated"


def settings(nlp):
    return encoder_shim(nlp.get_pipe(DETECTOR).model.layers[0]).settings


def started_from(path, system, backbone, labels=None, **encoder_settings):
    nlp = tiny.build(system, backbone, **encoder_settings)
    options = {"start_from": str(path), "labels": labels}
    nlp.config["initialize"]["components"] = {nlp.pipe_names[-1]: options}
    nlp.initialize(lambda: tiny.examples(nlp, tiny.OVERLAPPING))
    return nlp


def test_a_later_table_of_stand_ins_changes_no_saved_pipeline(backbone, tmp_path, monkeypatch):
    nlp = tiny.overfit(tiny.build("one_pass", backbone, hide_sides=True), steps=0)
    nlp.to_disk(tmp_path)
    monkeypatch.setattr(encoder, "default_table", lambda: default_table() | {"kinds": []})
    assert settings(spacy.load(tmp_path)).stand_ins == default_table()
    old = settings(spacy.load(FORMAT_2))
    assert " warren " in old.stand_ins["kinds"][0]["names"] and not old.short_links


def test_start_from_keeps_the_settings_that_the_config_leaves_open(backbone, tmp_path):
    tiny.overfit(tiny.build("one_pass", backbone, hide_sides=True, window=32), steps=0).to_disk(
        tmp_path / "first"
    )
    started_from(tmp_path / "first", "one_pass", backbone, window=64).to_disk(tmp_path / "second")
    kept = settings(spacy.load(tmp_path / "second"))
    assert (kept.hide_sides, kept.window) == (True, 64)


@pytest.mark.parametrize("system", ["one_pass", "per_query", "crf"])
def test_start_from_takes_other_labels_and_keeps_what_it_knew(trained, system, backbone, tmp_path):
    trained(system).to_disk(tmp_path)
    labels = {"Threat": "the town", tiny.SMEARS: "an attack", tiny.LOADED: "vile words"}
    nlp = started_from(tmp_path, system, backbone, labels)
    assert nlp.pipeline[-1][1].label_data == labels
    before = [span for span in tiny.spans(trained(system)(tiny.SMEAR)) if span[2] != tiny.NAME]
    assert [span for span in tiny.spans(nlp(tiny.SMEAR)) if span[2] != "Threat"] == before


def test_an_adapter_is_laid_over_the_commit_that_it_was_trained_on(backbone, tmp_path, monkeypatch):
    """A hub whose main branch moves on to other weights."""
    first, second = (shutil.copytree(backbone, tmp_path / (digit * 40)) for digit in "12")
    (second / "model.safetensors").write_bytes(b"other")
    main = [first]

    def download(loader, name, revision, **options):
        return hub.download(loader, str(tmp_path / revision if revision else main[0]), **options)

    monkeypatch.setattr("transformers.utils.cached_file", lambda *_, **__: main[0] / "config.json")
    for module in ("encoder", "torch_backbone"):
        monkeypatch.setattr(f"spacy_propaganda.encoders.{module}.download", download)
    nlp = tiny.overfit(tiny.build("one_pass", "someone/model", adapter_rank=2), steps=30)
    nlp.to_disk(tmp_path / "saved")
    main[0] = second
    assert srsly.read_json(tmp_path / "saved" / DETECTOR / "cfg")["encoder"]["revision"] == "1" * 40
    assert doc_spans(spacy.load(tmp_path / "saved")(tiny.SMEAR)) == doc_spans(nlp(tiny.SMEAR))


def test_a_muted_label_is_not_written(trained, tmp_path):
    trained("one_pass").to_disk(tmp_path)
    nlp = spacy.load(tmp_path, config={f"components.{DETECTOR}.muted": [tiny.SMEARS]})
    assert {span[2] for span in tiny.spans(nlp(tiny.SMEAR))} == {tiny.LOADED, tiny.NAME}


def test_evaluating_on_gold_under_another_key_names_that_key(trained):
    nlp = trained("one_pass")
    examples = tiny.examples(nlp, tiny.OVERLAPPING)
    for example in examples:
        example.reference.spans["sc"] = example.reference.spans.pop("propaganda")
    with pytest.warns(match="Keys with spans: sc"):
        assert nlp.evaluate(examples)["spans_propaganda_f"] is None


def test_a_worker_gets_its_threads_back(trained, monkeypatch):
    nlp, threads, during = trained("one_pass"), torch.get_num_threads(), []
    backbone = encoder_shim(nlp.get_pipe(DETECTOR).model.layers[0]).module
    hook = backbone.register_forward_pre_hook(lambda *_: during.append(torch.get_num_threads()))
    monkeypatch.setattr("multiprocessing.parent_process", object)
    torch.set_num_threads(2)
    try:
        nlp(tiny.SMEAR)
        assert (during, torch.get_num_threads()) == ([1], 2)
    finally:
        hook.remove()
        torch.set_num_threads(threads)
