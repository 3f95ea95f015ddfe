"""`nlp.pipe` and `nlp(text)`."""

from typing import Any

import numpy as np
import onnxruntime
import spacy
import torch
from onnx import TensorProto, helper, numpy_helper

import spacy_propaganda
from spacy_propaganda.bundled import BUNDLED
from spacy_propaganda.encoders.adapter import merge_adapters
from spacy_propaganda.text.passages import Reading, split_passages
from spacy_propaganda.text.wordpieces import Window
from spacy_propaganda.training.export import export

from ..data import sources
from . import peers
from .timing import latency_ms, memes, seconds, texts_per_second

MINILM_OPERATIONS_PER_PIECE = 2 * 6 * 12 * 384**2  # in the linear layers


def against_peers() -> dict[str, float]:
    texts, fast = memes(), spacy_propaganda.load()
    figures = {
        "fast_first_pass_per_second": texts_per_second(fast, texts, runs=1),
        "fast_per_second": texts_per_second(fast, texts, runs=9),
        "fast_latency_ms": latency_ms(fast, texts),
        "per_query_per_second": texts_per_second(export(peers.ours("per_query")), texts, runs=1),
    }
    for name, nlp in {"cnn": peers.spancat(), "roberta": peers.spancat(peers.ROBERTA)}.items():
        best = max((1, 4, 16, 64), key=lambda size: texts_per_second(nlp, texts[:64], 1, size))
        figures[f"spancat_{name}_batch_size"] = best
        figures[f"spancat_{name}_per_second"] = texts_per_second(nlp, texts, 1, best)
        figures[f"spancat_{name}_latency_ms"] = latency_ms(nlp, texts[:40])
    return figures


def accurate() -> dict[str, float]:
    texts, in_torch = memes(), spacy.load(BUNDLED["accurate"].folder)
    backbone, windows = _encoder_shim(in_torch).module.eval(), _windows(in_torch, texts)
    merge_adapters(backbone)
    with torch.no_grad():  # torch at its best: the encoder alone, in length-sorted batches
        fp32 = len(texts) / seconds(lambda: backbone.encode(windows), runs=1)
    nlp = spacy_propaganda.load("accurate")
    return {
        "accurate_per_second": texts_per_second(nlp, texts),
        "accurate_latency_ms": latency_ms(nlp, texts[:40]),
        "accurate_fp32_per_second": fp32,
    }


def long_texts() -> dict[str, float]:
    nlp = spacy_propaganda.load()
    articles = [article.text for article in sources.news(held_out=True)]
    book = "\n\n".join(article.text for article in sources.news(held_out=False))
    inputs = {"memes": memes(), "articles": articles, "book": [" ".join(book.split(" ")[:100_000])]}
    return {
        f"{name}_words_per_second": texts_per_second(nlp, texts, runs=3)
        * np.mean([len(text.split()) for text in texts]).item()
        for name, texts in inputs.items()
    }


def inside_the_pipeline() -> dict[str, float]:
    """On one thread, where nothing overlaps."""
    nlp, texts, threads = spacy_propaganda.load(), memes(), torch.get_num_threads()
    shim, windows = _encoder_shim(nlp), _windows(nlp, texts)
    torch.set_num_threads(1)
    whole = len(texts) / texts_per_second(nlp, texts, runs=9)
    encoder = seconds(lambda: shim.exported.encode(iter(windows)), runs=9)
    torch.set_num_threads(threads)
    operations = MINILM_OPERATIONS_PER_PIECE * sum(len(window.ids) for window in windows)
    peak = _int8_operations_per_second()
    return {
        "share_outside_encoder": 1 - encoder / whole,
        "int8_giga_operations_per_core": peak / 1e9,
        "encoder_share_of_int8_rate": operations / encoder / peak,
    }


def _encoder_shim(nlp: Any) -> Any:
    return nlp.get_pipe("mrc_span_detector").model.layers[0].shims[0]


def _windows(nlp: Any, texts: list[str]) -> list[Window]:
    passages = [passage for text in texts for passage in split_passages(nlp.make_doc(text))]
    return [w for passage in passages for w in _encoder_shim(nlp).pieces.windows(Reading(passage))]


def _int8_operations_per_second(size: int = 1024) -> float:
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["a", "b"], ["c"])],
        "product",
        [helper.make_tensor_value_info("a", TensorProto.UINT8, [size, size])],
        [helper.make_tensor_value_info("c", TensorProto.INT32, [size, size])],
        [numpy_helper.from_array(np.ones((size, size), np.int8), "b")],
    )
    model = helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", 20)])
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    feed = {"a": np.ones((size, size), np.uint8)}
    return 2 * size**3 / seconds(lambda: session.run(None, feed), runs=51)
