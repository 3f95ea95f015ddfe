"""Tiny random backbones of each family, and windows for them."""

import numpy as np
import torch
from transformers import AutoConfig, AutoModel

from spacy_propaganda.encoders.torch_backbone import TorchBackbone
from spacy_propaganda.text.wordpieces import Window

WINDOW = 40
SIZES = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
FAMILIES = {
    "bert": {"intermediate_size": 64},
    "xlm-roberta": {"intermediate_size": 64, "type_vocab_size": 1},
    "distilbert": {"hidden_dim": 64},
    "mpnet": {"intermediate_size": 64},
    # Its second layer sees 8 pieces to each side: all of a short window, and part of a long one.
    "modernbert": {"intermediate_size": 64, "local_attention": 16}
    | dict.fromkeys(["bos_token_id", "eos_token_id", "cls_token_id", "sep_token_id"], 2),
}


def random_backbone(family, *, layers=1, adapter_rank=0):
    torch.manual_seed(0)
    settings = {"vocab_size": 50, "max_position_embeddings": WINDOW + 2, "pad_token_id": 1}
    config = AutoConfig.for_model(family, **settings, **SIZES, **FAMILIES[family])
    transformer = AutoModel.from_config(config, attn_implementation="eager")
    backbone = TorchBackbone(transformer, "nowhere", layers=layers, adapter_rank=adapter_rank)
    with torch.no_grad():
        for weight in backbone.parameters():  # so that every weight and adapter shows in the result
            weight += torch.randn_like(weight) * 0.1
    return backbone.eval()


def window(length):
    ids = np.random.default_rng(length).integers(3, 50, length)
    return Window(ids, (np.arange(length) > length // 2).astype(int), np.arange(length))


def torch_vectors(backbone, windows):
    with torch.no_grad(), backbone.autocast():
        return backbone.encode(windows).numpy()


def worst_error(vectors, expected):
    return (np.linalg.norm(vectors - expected, axis=1) / np.linalg.norm(expected, axis=1)).max()
