"""The loop that trains a trained component further."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, repeat
from random import sample

from spacy.training import Example
from thinc.api import Adam, warmup_linear
from tqdm import tqdm

from ..encoders.encoder import encoder_shim
from ..pipeline.span_component import SpanComponent
from .batching import batch_by_length

# Tokens of the user's texts in a step. As many again are rehearsed.
BATCH_WORDS = 200


def usual_epochs(words: int) -> float:
    """Fewer for much text, which takes long and gives enough steps anyway."""
    return min(max(60_000 / words, 2), 6)


def train_further(
    component: SpanComponent,
    examples: Sequence[Example],
    rehearsed: Sequence[Example],
    *,
    epochs: float,
    learn_rate: float | None,
) -> None:
    steps = max(round(epochs * sum(1 for _ in batch_by_length(words=BATCH_WORDS)(examples))), 2)
    rate = warmup_linear(learn_rate or _usual_learn_rate(component), steps // 10, steps)
    optimizer = Adam(rate, L2=0.01, use_averages=False)
    lessons = islice(_endless_batches(examples), steps)
    reminders = _endless_batches(rehearsed) if rehearsed else repeat([])
    batches = zip(lessons, reminders)
    for lesson, reminder in tqdm(batches, "Training", steps, leave=False, disable=None):
        component.update(lesson + reminder, sgd=optimizer)
        optimizer.step_schedules()


def _endless_batches(examples: Sequence[Example]) -> Iterator[list[Example]]:
    batcher = batch_by_length(words=BATCH_WORDS)
    return chain.from_iterable(batcher(sample(some, len(some))) for some in repeat(examples))


def _usual_learn_rate(component: SpanComponent) -> float:
    """A wider backbone needs smaller steps, unless only an adapter is trained."""
    shim = encoder_shim(component.model.layers[0])
    if shim is None or shim.module.adapter_rank:
        return 2e-4
    width = shim.module.transformer.config.hidden_size
    return 2e-4 if width < 768 else 3e-5 if width < 1024 else 1e-5
