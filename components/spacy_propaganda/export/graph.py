"""Write a backbone as an ONNX graph, with the exporter that builds on `torch.export`."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from onnx_ir.passes.common import ClearMetadataAndDocStringPass
from torch import Tensor
from transformers.masking_utils import AttentionMaskInterface, bidirectional_mask_function

from ..encoders.torch_backbone import TorchBackbone
from .int8_layers import OPSET, TRANSLATIONS
from .stored_graph import CONFIG_KEY


def write_graph(backbone: TorchBackbone, sample: tuple[Tensor, Tensor]) -> bytes:
    """For one window of any length. It holds the transformer's config, and each weight under
    its name in torch, so that `recovery` can undo the export."""
    any_length = {1: torch.export.Dim.DYNAMIC}
    with _without_empty_masks(), _without_remarks_on_torch_itself():
        program = torch.onnx.export(
            backbone,
            sample,
            input_names=["ids", "type_ids"],
            dynamic_shapes=(any_length, any_length),
            opset_version=OPSET.version,
            custom_translation_table=TRANSLATIONS,
            optimize=False,  # it would merge and rename weights, and ONNX Runtime optimises anyway
            verbose=False,
        )
    assert program is not None
    ClearMetadataAndDocStringPass()(program.model)  # stack traces, with the paths of this machine
    config = backbone.transformer.config.to_json_string(use_diff=False)
    program.model.metadata_props[CONFIG_KEY] = config
    return program.model_proto.SerializeToString()


@contextmanager
def _without_empty_masks() -> Iterator[None]:
    """While it is exported, a transformer adds a mask of zeros in each layer: 4% of the time."""
    usual = AttentionMaskInterface()["eager"]

    def mask_if_needed(**arguments: Any) -> Tensor | None:
        sees_all = arguments.get("mask_function") is bidirectional_mask_function
        return None if sees_all and arguments.get("attention_mask") is None else usual(**arguments)

    AttentionMaskInterface.register("eager", mask_if_needed)
    try:
        yield
    finally:
        AttentionMaskInterface.register("eager", usual)


@contextmanager
def _without_remarks_on_torch_itself() -> Iterator[None]:
    """Two that every export brings, whatever the model. Any other warning is shown."""

    def is_news(record: logging.LogRecord) -> bool:
        return not record.getMessage().startswith("torchvision is not installed")

    logger = logging.getLogger("torch.onnx._internal.exporter._registration")
    logger.addFilter(is_news)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", r"`isinstance\(treespec, LeafSpec\)`", FutureWarning)
            yield
    finally:
        logger.removeFilter(is_news)
