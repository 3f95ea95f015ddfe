"""How our pipelines are trained: long stages without gold memes, then a short one."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from spacy_propaganda.training.schedule import LEARN_RATE

from ..data import mixes
from .distil import taught_docs
from .runs import TRAINING, train, write_docs
from .weights import averaged

ENCODER = "components.mrc_span_detector.model.encoder"


@dataclass(frozen=True)
class Stage:
    epochs: float
    learn_rate: float
    batch_words: int


@dataclass(frozen=True)
class Recipe:
    long: list[Stage]
    last: Stage
    settings: dict[str, Any] = field(default_factory=dict)
    teacher: str | None = None  # the recipe whose long stages' result gives the targets


RECIPES = {
    "quick": Recipe(
        [Stage(1.1, 3e-4, 500)],
        Stage(1, 1e-4, 300),
        {"components.mrc_span_detector.threshold": 0.25},  # for raw scores, by cross-validation
    ),
    "accurate": Recipe(
        [Stage(2, 4e-4, 1500)],
        Stage(1, 1e-4, 400),
        {
            "vars.backbone": "FacebookAI/roberta-large",
            f"{ENCODER}.adapter_rank": 32,
            "components.mrc_span_detector.model.learn_rate_factor": 1.0,
        },
    ),
    "fast": Recipe(
        [Stage(2, rate, 2500) for rate in (6e-4, 5e-4, 4e-4, 3e-4)],
        Stage(1, 1e-4, 500),
        teacher="accurate",
    ),
}


@cache
def long_stage(name: str, number: int) -> Path:
    """Stages count from 0. Each draws its own sample, and starts from the one before."""
    recipe, run = RECIPES[name], f"long-{number}"
    if recipe.teacher:
        data = taught_docs(after_long_stages(recipe.teacher), mixes.for_a_student(number))
    else:
        data = write_docs(mixes.long_stage(seed=number), TRAINING / name / f"{run}.spacy")
    start_from = long_stage(name, number - 1) if number else None
    return train_stage(name, run, recipe.long[number], data, start_from)


def after_long_stages(name: str) -> Path:
    return long_stage(name, len(RECIPES[name].long) - 1)


def last_stage(name: str, fold: int | None = None) -> Path:
    """Without the gold texts of `fold`; by default with all."""
    recipe, run = RECIPES[name], "final" if fold is None else f"fold-{fold}"
    gold, data = mixes.gold_outside(fold), TRAINING / name / f"{run}.spacy"
    if recipe.teacher:
        taught = taught_docs(after_long_stages(recipe.teacher), mixes.reminders(for_a_student=True))
        write_docs(gold + mixes.labelled_news(), data, beside=taught)
    else:
        write_docs(gold + mixes.reminders(for_a_student=False), data)
    start = after_long_stages(name)
    return averaged(train_stage(name, run, recipe.last, data, start), start)


def train_stage(
    name: str, run: str, stage: Stage, data: Path, start_from: Path | None = None
) -> Path:
    settings = {
        f"{ENCODER}.hide_sides": True,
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
