"""How our pipelines are trained: a long stage without gold texts, then a short one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from spacy_propaganda.formats.records import Record
from spacy_propaganda.training.schedule import LEARN_RATE

from . import mixes
from .runs import TRAINING, train, write_docs


@dataclass(frozen=True)
class Stage:
    epochs: float
    learn_rate: float
    batch_words: int


@dataclass(frozen=True)
class Recipe:
    long: Stage
    last: Stage
    settings: dict[str, Any] = field(default_factory=dict)


RECIPES = {
    "fast": Recipe(Stage(1.2, 3e-4, 500), Stage(1, 1e-4, 300)),
}


def long_stage(name: str) -> Path:
    data = write_docs(mixes.long_stage(), TRAINING / name / "long.spacy")
    return train_stage(name, "long", RECIPES[name].long, data)


def last_stage(
    name: str, run: str, start_from: Path, gold: Sequence[Record], scored: Sequence[Record] = ()
) -> Path:
    data = write_docs(mixes.last_stage(gold, scored), TRAINING / name / f"{run}.spacy")
    return train_stage(name, run, RECIPES[name].last, data, start_from)


def train_stage(
    name: str, run: str, stage: Stage, data: Path, start_from: Path | None = None
) -> Path:
    settings = {
        **RECIPES[name].settings,
        LEARN_RATE: stage.learn_rate,
        "training.batcher.words": stage.batch_words,
    }
    return train(
        TRAINING / name / run,
        "one_pass",
        data,
        epochs=stage.epochs,
        settings=settings,
        start_from=start_from,
    )
