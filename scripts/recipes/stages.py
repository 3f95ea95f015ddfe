"""How a recipe is trained: long stages without gold memes, then a short one."""

import random
from functools import cache
from pathlib import Path

from spacy_propaganda.records import Record
from spacy_propaganda.training.schedule import LEARN_RATE

from ..data import mixes, other_languages
from .completing import completed
from .distil import taught
from .runs import TRAINING, train, write_docs
from .shapes import narrowed
from .table import ENCODER, RECIPES, Stage
from .weights import averaged

WINDOW = 192  # wordpieces; nearly every passage of 120 words fits, so none is read twice


@cache
def long_stage(name: str, number: int) -> Path:
    """Stages count from 0. Each draws its own sample, and starts from the one before."""
    recipe, run = RECIPES[name], f"long-{number}"
    if recipe.teacher:
        # The teacher read the true names, so the student learns that names change nothing.
        texts = lessons(recipe.teacher, with_new_texts=number > 0)
        texts = mixes.some_renamed(texts, seed=number, widely=True)
    elif recipe.is_multilingual and recipe.long[number].is_revision:
        texts = other_languages.revision(seed=number)
        texts += completed(long_stage(name, 0), other_languages.to_complete(), recipe.lang)
    elif recipe.is_multilingual:
        texts = other_languages.long_stage(seed=number)
    elif recipe.long[number].is_revision:
        texts = mixes.revision(seed=number)
    else:
        texts = mixes.long_stage(seed=number)
    data = write_docs(texts, TRAINING / name / f"{run}.spacy", lang=recipe.lang)
    start_from = long_stage(name, number - 1) if number else None
    return train_stage(name, run, recipe.long[number], data, start_from)


@cache
def lessons(teacher: str, with_new_texts: bool) -> list[Record]:
    """What a student reads. Texts that a labeller found clean need no teacher's time."""
    parts = [[record for record in mixes.labelled() if record.spans]]
    parts += mixes.new_texts() if with_new_texts else []
    answered = [record for part in parts for record in taught(long_stage(teacher, 0), part)]
    return answered + [record for record in mixes.labelled() if not record.spans]


def after_long_stages(name: str) -> Path:
    return long_stage(name, len(RECIPES[name].long) - 1)


def last_stage(name: str, fold: int | None = None) -> Path:
    """Without the gold texts of `fold`; by default with all."""
    recipe, run = RECIPES[name], "final" if fold is None else f"fold-{fold}"
    texts = mixes.gold_memes_outside(fold)
    if recipe.with_fold_articles:
        texts = texts + mixes.articles_outside(fold)
    if recipe.teacher:
        # Its long stages saw mostly the teacher's view of news.
        taught_texts = lessons(recipe.teacher, with_new_texts=True)
        texts = texts + mixes.news()[::4] + random.Random(0).sample(taught_texts, recipe.reminders)
    else:
        others = other_languages.last_stage(fold) if recipe.is_multilingual else []
        texts = texts + mixes.reminders(recipe.reminders) + others
    data = write_docs(texts, TRAINING / name / f"{run}.spacy", lang=recipe.lang)
    trained = train_stage(name, run, recipe.last, data, after_long_stages(name))
    return averaged(trained, long_stage(name, recipe.mean_with % len(recipe.long)))


def train_stage(
    name: str, run: str, stage: Stage, data: Path, start_from: Path | None = None
) -> Path:
    recipe = RECIPES[name]
    backbone = recipe.backbone
    if recipe.feed_forward:
        folder = TRAINING / name / f"backbone-{recipe.feed_forward}"
        backbone = str(narrowed(backbone, recipe.revision, recipe.feed_forward, folder))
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
