"""An exported backbone on ONNX Runtime."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from .threads import usable_threads
from .wordpieces import Window


class OnnxBackbone:
    """Runs each window alone on one thread, and one such run per core.

    So nothing is padded, a text's result depends on neither its neighbours nor the number of
    threads, and the session owns no thread that a fork could lose.
    """

    def __init__(self, graph: bytes, width: int) -> None:
        import onnxruntime

        self.graph, self.width = graph, width
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(
            graph,
            options,
            providers=["CPUExecutionProvider"],
            disabled_optimizers=["SkipLayerNormFusion"],  # slower than the two steps it fuses
        )
        self.inputs = [argument.name for argument in self.session.get_inputs()]

    def encode(self, windows: Sequence[Window]) -> np.ndarray:
        """The picked vectors of all windows, in order: [picks, width]."""
        threads = min(usable_threads(), len(windows))
        if threads == 1:
            return np.concatenate([self._run(window) for window in windows])
        with ThreadPoolExecutor(threads) as pool:
            return np.concatenate(list(pool.map(self._run, windows)))

    def _run(self, window: Window) -> np.ndarray:
        feed = {name: getattr(window, name)[None] for name in self.inputs}
        return self.session.run(None, feed)[0][0, window.picks]

    def to_dict(self) -> dict[str, Any]:
        return {"graph": self.graph, "width": self.width}

    def __reduce__(self) -> tuple:
        return OnnxBackbone, (self.graph, self.width)
