import logging
import warnings
from collections import Counter
from pathlib import Path

import onnx
import onnxruntime
import torch

from spacy_propaganda.export.quantization import quantize
from tests.export.backbones import random_backbone, torch_vectors, window, worst_error


def test_an_export_gives_the_same_vectors_at_every_length(export):
    exported, windows, expected = export
    assert worst_error(exported.encode(iter(windows)), expected) < 0.06


def test_an_export_holds_no_path_of_the_machine_that_made_it(export):
    assert Path(torch.__file__).parent.parent.name.encode() not in export[0].graph


def test_the_runtime_fuses_each_layer(export, tmp_path):
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = str(tmp_path / "fused.onnx")
    onnxruntime.InferenceSession(export[0].graph, options)
    steps = Counter(node.op_type for node in onnx.load(tmp_path / "fused.onnx").graph.node)
    assert steps["DynamicQuantizeMatMul"] >= 8 and steps["Gelu"] == 2
    assert not steps.keys() & {"MatMulInteger", "Erf", "ReduceMean"}


def test_a_plain_export_is_quiet_and_has_no_needless_step(capfd, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("torch.onnx"), "handlers", [caplog.handler])
    backbone = random_backbone("bert")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        exported = quantize(backbone, [window(9)])
    assert not caught and capfd.readouterr() == ("", "")
    assert all(record.levelno < logging.WARNING for record in caplog.records)
    steps = {node.op_type for node in onnx.load_from_string(exported.graph).graph.node}
    assert not steps & {"Where", "ReduceMax"}  # a mask, and a scale for each piece


def test_a_piece_with_huge_values_does_not_blur_the_others():
    backbone = random_backbone("modernbert")
    with torch.no_grad():  # as in the real one, the gate multiplies two large values in one piece
        backbone.transformer.embeddings.tok_embeddings.weight[:, 0] = 0
        backbone.transformer.embeddings.tok_embeddings.weight[2, 0] = 100
        layer = backbone.transformer.layers[0]
        layer.attn.Wo.weight.zero_()
        layer.mlp.Wi.weight[:, 0] = 1
    text = window(20)
    text.ids[0] = 2
    expected = torch_vectors(backbone, [text])
    assert worst_error(quantize(backbone, [text]).encode(iter([text])), expected) < 0.06
