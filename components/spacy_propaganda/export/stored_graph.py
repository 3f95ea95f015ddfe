"""Read the weights and the architecture out of an exported graph, whichever release wrote it."""

import json
from typing import Any

import numpy as np
import onnx
from onnx.numpy_helper import to_array

CONFIG_KEY = "transformer_config"  # in the metadata of a graph, since 0.3.0
PREFIX = "transformer."  # the attribute of TorchBackbone under which all weights lie


class StoredGraph:
    def __init__(self, graph: bytes) -> None:
        model = onnx.load_from_string(graph)
        self.metadata = {entry.key: entry.value for entry in model.metadata_props}
        self.nodes = model.graph.node
        self.makers = {output: node for node in self.nodes for output in node.output}
        self.arrays = {tensor.name: to_array(tensor) for tensor in model.graph.initializer}
        for node in self._nodes_of("Identity"):  # before 0.3.0, equal weights were stored once
            if node.input[0] in self.arrays:
                self.arrays[node.output[0]] = self.arrays[node.input[0]]

    def float_weights(self) -> dict[str, np.ndarray]:
        """By their names in the transformer. This undoes `Int8Embedding` and `Int8Linear`."""
        arrays = self.arrays | self._linear_layers_of_first_release()
        weights = {}
        for key, array in arrays.items():
            layer, _, part = key.rpartition(".")
            if part == "codes":
                weight = array * arrays[f"{layer}.scales"]
                shrink = arrays.get(f"{layer}.shrink")
                weights[f"{layer}.weight"] = weight if shrink is None else weight.T * shrink
            elif part not in ("scales", "shrink"):
                weights[key] = array
        return {k.removeprefix(PREFIX): w for k, w in weights.items() if k.startswith(PREFIX)}

    def stored_config(self) -> dict[str, Any] | None:
        return json.loads(self.metadata.get(CONFIG_KEY, "null"))

    def inferred_config(self) -> dict[str, Any] | None:
        """For a BERT or RoBERTa from before 0.3.0, such as MiniLM, with no need of a network."""
        try:
            words, positions, types = (
                self.arrays[f"{PREFIX}embeddings.{table}"]
                for table in (
                    "word_embeddings.codes",
                    "position_embeddings.weight",
                    "token_type_embeddings.weight",
                )
            )
            inner = self.arrays[f"{PREFIX}encoder.layer.0.output.dense.shrink"]
            # Attention scores are divided by the root of a head's width.
            scaling = self.makers["/transformer/encoder/layer.0/attention/self/Mul_output_0"]
            head_width = round(self._constant(scaling.input[1]) ** -2)
            norm = self._nodes_of("LayerNormalization")[0]
        except LookupError:
            return None
        if not self._nodes_of("Gelu") or f"{PREFIX}embeddings_project.shrink" in self.arrays:
            return None
        config = {
            "model_type": "bert",
            "vocab_size": len(words),
            "hidden_size": words.shape[1],
            "max_position_embeddings": len(positions),
            "type_vocab_size": len(types),
            "intermediate_size": len(inner),
            "num_hidden_layers": len(self._nodes_of("Softmax")),
            "num_attention_heads": words.shape[1] // head_width,
            "layer_norm_eps": onnx.helper.get_node_attr_value(norm, "epsilon"),
        }
        if self._nodes_of("CumSum"):  # RoBERTa counts its positions from the padding's id
            padding = self._constant(self._nodes_of("Equal")[0].input[1])
            config |= {"model_type": "roberta", "pad_token_id": padding}
        return config

    def _linear_layers_of_first_release(self) -> dict[str, np.ndarray]:
        """ONNX Runtime's tool quantised them, and gave them numbers in place of their names."""
        arrays = {}
        for product in self._nodes_of("MatMulInteger"):
            if (codes := product.input[1]).endswith("_quantized"):
                quantising = self.makers[product.input[0]]
                layer = self.makers[quantising.input[0]].input[1].removesuffix(".shrink")
                arrays[f"{layer}.codes"] = self.arrays[codes]
                arrays[f"{layer}.scales"] = self.arrays[codes.replace("_quantized", "_scale")]
                if (bias := self.arrays.get(f"{layer}.linear.bias")) is not None:
                    arrays[f"{layer}.bias"] = bias
        return arrays

    def _nodes_of(self, kind: str) -> list[onnx.NodeProto]:
        return [node for node in self.nodes if node.op_type == kind]

    def _constant(self, name: str) -> Any:
        if name in self.arrays:
            return self.arrays[name].item()
        return to_array(self.makers[name].attribute[0].t).item()
