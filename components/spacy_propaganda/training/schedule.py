"""How long and how fast to train; and epochs as the steps that `spacy train` schedules by."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import spacy
from spacy.tokens import Doc
from thinc.api import Config

LEARN_RATE = "training.optimizer.learn_rate.initial_rate"


class Schedule(NamedTuple):
    """None stands for what suits the data and the backbone."""

    epochs: float | None = None
    learn_rate: float | None = None
    seed: int = 0


def schedule_overrides(config: Config, docs: Sequence[Doc], epochs: float) -> dict[str, Any]:
    batcher = spacy.registry.resolve({"batcher": config["training"]["batcher"]})["batcher"]
    spacy.util.fix_random_seed(0)
    steps = max(round(epochs * sum(1 for _ in batcher(docs))), 2)
    return {
        "training.max_steps": steps,
        "training.optimizer.learn_rate.total_steps": steps,
        "training.optimizer.learn_rate.warmup_steps": steps // 12,
        "training.eval_frequency": max(steps // 3, 1),
    }
