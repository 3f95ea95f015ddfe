"""The recipes. One that has the name of a bundled pipeline makes that pipeline."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from spacy_propaganda.text import any_language

DETECTOR = "components.mrc_span_detector"
ENCODER = f"{DETECTOR}.model.encoder"


@dataclass(frozen=True)
class Stage:
    epochs: float
    learn_rate: float
    batch_words: int
    is_revision: bool = False  # it reads only a part of the texts again


class Screen(NamedTuple):
    """Only passages in which this bundled pipeline has a span of this score are read."""

    pipeline: str
    lowest_score: float


@dataclass(frozen=True)
class Recipe:
    long: list[Stage]
    last: Stage
    backbone: str = "sentence-transformers/all-MiniLM-L6-v2"
    revision: str | None = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
    feed_forward: int | None = None  # the units to narrow the backbone's feed-forward blocks to
    teacher: str | None = None  # the recipe whose first stage's result gives the targets
    reminders: int = 900  # texts of the long stages that the last one reads again
    with_fold_articles: bool = True  # in the last stage
    mean_with: int = -1  # the long stage whose weights are averaged with those of the last one
    screen: Screen | None = None
    settings: dict[str, Any] = field(default_factory=dict)

    @property
    def lang(self) -> str:
        return self.settings.get("nlp.lang", "en")

    @property
    def is_multilingual(self) -> bool:
        return self.lang == any_language.LANG


def student(depth: int, feed_forward: int | None = None) -> Recipe:
    return Recipe(
        [Stage(1, 6e-4, 1200), Stage(2, 6e-4, 1500), Stage(3, 5e-4, 2000)],
        Stage(1, 1e-4, 500),
        feed_forward=feed_forward,
        teacher="accurate",
        reminders=2000,
        settings={f"{ENCODER}.depth": depth},
    )


# The candidates for "fast".
SHAPES = {
    "4-layers": student(4),
    "4-narrow-layers": student(4, feed_forward=768),
    "3-layers": student(3),
}
# Rank 32 makes about 30 MB on all layers of a large backbone, and the wheel must stay under 100 MB.
_ADAPTER = {f"{ENCODER}.adapter_rank": 32, f"{DETECTOR}.model.learn_rate_factor": 1.0}
RECIPES = {
    "quick": Recipe(
        [Stage(1, 3e-4, 800)],
        Stage(1, 1e-4, 300),
        settings={f"{DETECTOR}.threshold": 0.25},  # for raw scores, by cross-validation
    ),
    "accurate": Recipe(
        [Stage(1, 6e-4, 900), Stage(1, 3e-4, 900, is_revision=True)],
        Stage(1, 2e-4, 500),
        "answerdotai/ModernBERT-large",
        "45bb4654a4d5aaff24dd11d4781fa46d39bf8c13",
        reminders=400,
        with_fold_articles=False,
        mean_with=0,  # the revision leans towards memes
        screen=Screen("fast", 0.15),
        # A linear probe finds techniques best in layers 16 to 18 of the 28.
        settings={**_ADAPTER, f"{ENCODER}.depth": 18, f"{ENCODER}.frozen_layers": 6},
    ),
    "multilingual": Recipe(
        [Stage(1, 6e-4, 700), Stage(1, 4e-4, 700, is_revision=True)],
        Stage(1, 2e-4, 500),
        "FacebookAI/xlm-roberta-large",
        "c23d21b0620b635a76227c604d44e43a9f0ee389",
        reminders=200,
        with_fold_articles=False,
        # A linear probe finds techniques best in layers 16 to 18 of the 24.
        settings={
            **_ADAPTER,
            f"{ENCODER}.depth": 18,
            f"{ENCODER}.frozen_layers": 8,
            "nlp.lang": any_language.LANG,
        },
    ),
    "fast": SHAPES["3-layers"],
    **SHAPES,
}
