"""How a recipe is trained: long stages without gold memes, then a short one."""

from functools import cache
from pathlib import Path

from spacy_propaganda.training.schedule import LEARN_RATE

from ..data import mixes, other_languages
from .distil import taught_docs
from .runs import TRAINING, train, write_docs
from .shapes import shrunk
from .table import ENCODER, RECIPES, Stage
from .weights import averaged

WINDOW = 192  # wordpieces; nearly every passage of 120 words fits, so none is read twice


@cache
def long_stage(name: str, number: int) -> Path:
    """Stages count from 0. Each draws its own sample, and starts from the one before."""
    recipe, run = RECIPES[name], f"long-{number}"
    if recipe.teacher:
        texts = mixes.for_a_student(number)
        # The teacher reads the true names, so the student learns that names change nothing.
        teacher = after_long_stages(recipe.teacher)
        data = taught_docs(teacher, texts, shown_as=mixes.some_renamed(texts, seed=number))
    else:
        others = other_languages.long_stage() if recipe.is_multilingual else []
        texts = mixes.long_stage(seed=number) + others
        data = write_docs(texts, TRAINING / name / f"{run}.spacy", lang=recipe.lang)
    start_from = long_stage(name, number - 1) if number else None
    return train_stage(name, run, recipe.long[number], data, start_from)


def after_long_stages(name: str) -> Path:
    return long_stage(name, len(RECIPES[name].long) - 1)


def last_stage(name: str, fold: int | None = None) -> Path:
    """Without the gold texts of `fold`; by default with all."""
    recipe, run = RECIPES[name], "final" if fold is None else f"fold-{fold}"
    gold, data = mixes.gold_outside(fold), TRAINING / name / f"{run}.spacy"
    if recipe.teacher:
        taught = taught_docs(after_long_stages(recipe.teacher), mixes.reminders(4000))
        # Its long stages saw only the teacher's view of news.
        write_docs(gold + mixes.news(), data, beside=taught)
    else:
        others = other_languages.reminders(1500) if recipe.is_multilingual else []
        write_docs(gold + mixes.reminders(900) + others, data, lang=recipe.lang)
    start = after_long_stages(name)
    return averaged(train_stage(name, run, recipe.last, data, start), start)


def train_stage(
    name: str, run: str, stage: Stage, data: Path, start_from: Path | None = None
) -> Path:
    recipe = RECIPES[name]
    backbone = recipe.backbone
    if recipe.shape:
        folder = TRAINING / name / "backbone-{}x{}".format(*recipe.shape)
        backbone = str(shrunk(backbone, recipe.revision, recipe.shape, folder))
    settings = {
        "vars.backbone": backbone,
        f"{ENCODER}.revision": recipe.revision,
        f"{ENCODER}.hide_sides": True,
        f"{ENCODER}.window": WINDOW,
        **recipe.settings,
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
