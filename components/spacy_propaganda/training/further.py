"""The loop that trains a trained component further."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, repeat
from random import sample
from typing import Any

from spacy.training import Example
from thinc.api import Adam, warmup_linear
from torch import Tensor
from tqdm import tqdm

from ..encoders.encoder import encoder_shim
from ..heads.span_model import head_shim
from ..pipeline.span_component import SpanComponent
from .batching import batch_by_length

# Tokens of the user's texts in a step. As many again are rehearsed.
BATCH_WORDS = 200
# The weights end this far along the way that training took them. The rest of the way costs more
# of what they knew than it gains.
KEPT_CHANGE = 0.7


def usual_epochs(words: int, *, has_new_labels: bool) -> float:
    """Fewer for much text, which takes long. More if a new label would get too few steps."""
    epochs = min(max(60_000 / words, 2), 6)
    return max(epochs, min(36_000 / words, 16)) if has_new_labels else epochs


def train_further(
    component: SpanComponent,
    examples: Sequence[Example],
    rehearsed: Sequence[Example],
    *,
    old_labels: int,
    epochs: float,
    learn_rate: float | None,
) -> None:
    """The component's first `old_labels` labels are trained already."""
    weights = list(_old_weights(component, old_labels))
    starts = [weight.clone() for weight in weights]
    steps = max(round(epochs * sum(1 for _ in batch_by_length(words=BATCH_WORDS)(examples))), 2)
    rate: Any = warmup_linear(learn_rate or _usual_learn_rate(component), steps // 10, steps)
    optimizer = Adam(rate, L2=0.01, use_averages=False)
    lessons = islice(_endless_batches(examples), steps)
    reminders = _endless_batches(rehearsed) if rehearsed else repeat([])
    batches = zip(lessons, reminders)
    for lesson, reminder in tqdm(batches, "Training", steps, leave=False, disable=None):
        component.update(lesson + reminder, sgd=optimizer)
        optimizer.step_schedules()
    for weight, start in zip(weights, starts):
        weight.lerp_(start, 1 - KEPT_CHANGE)


def _old_weights(component: SpanComponent, old_labels: int) -> Iterator[Tensor]:
    """Views of all that is trained, but for the head's rows of new labels."""
    if shim := encoder_shim(component.model.layers[0]):
        yield from (weight.data for weight in shim.trained_weights())
    head = head_shim(component.model).module
    for name, weight in head.named_parameters():
        is_by_label = name in head.per_label
        yield (
            weight.data.view(len(component.labels), -1)[:old_labels] if is_by_label else weight.data
        )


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
