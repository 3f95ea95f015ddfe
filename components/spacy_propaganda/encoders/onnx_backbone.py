"""An exported backbone on ONNX Runtime."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, islice
from threading import Lock
from typing import Any

import numpy as np

from ..text.wordpieces import Window
from .threads import usable_threads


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

    def encode(self, windows: Iterator[Window]) -> np.ndarray:
        """The picked vectors of all windows, in order: [picks, width].

        Each thread draws its own next window, so tokenising overlaps the others' runs.
        """
        first = list(islice(windows, usable_threads()))
        if len(first) == 1:
            return np.concatenate([self._run(window) for window in chain(first, windows)])
        queue, lock = enumerate(chain(first, windows)), Lock()

        def draw() -> tuple[int, Window] | None:
            with lock:
                return next(queue, None)

        def work() -> dict[int, np.ndarray]:
            return {index: self._run(window) for index, window in iter(draw, None)}

        with ThreadPoolExecutor(len(first) - 1) as pool:
            helpers = [pool.submit(work) for _ in first[1:]]
            picked = work()
            for helper in helpers:
                picked |= helper.result()
        return np.concatenate([picked[index] for index in range(len(picked))])

    def _run(self, window: Window) -> np.ndarray:
        feed = {name: getattr(window, name)[None] for name in self.inputs}
        return self.session.run(None, feed)[0][0, window.picks]

    def to_dict(self) -> dict[str, Any]:
        return {"graph": self.graph, "width": self.width}

    def __reduce__(self) -> tuple:
        return OnnxBackbone, (self.graph, self.width)
