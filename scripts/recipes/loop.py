"""The training loop of `spacy train`, without its evaluation, and with a checkpoint."""

import time
from itertools import islice
from pathlib import Path

import torch
from spacy.language import Language
from spacy.schemas import ConfigSchemaTraining
from spacy.training.initialize import init_nlp
from spacy.training.loop import create_train_batches
from spacy.util import fix_random_seed, registry, resolve_dot_names
from thinc.api import Config

from .quicken import quicken
from .saving import whole
from .weights import torch_shims, trained_weights

CHECKPOINT_SECONDS = 120


def train_with_checkpoints(config: Config, checkpoint: Path, gpu_id: int) -> tuple[Language, float]:
    """Goes on from `checkpoint` if it exists. Also gives the CPU seconds of all sittings."""
    started = time.process_time()
    nlp = init_nlp(config, use_gpu=gpu_id)
    filled = nlp.config.interpolate()
    training = registry.resolve(filled["training"], schema=ConfigSchemaTraining)
    (corpus,) = resolve_dot_names(filled, [training["train_corpus"]])
    optimizer, steps = training["optimizer"], training["max_steps"]
    quicken(nlp, [example.predicted for example in islice(corpus(nlp), 10)])
    fix_random_seed(training["seed"])
    done, earlier_seconds = _restore(nlp, checkpoint) if checkpoint.exists() else (0, 0.0)

    def seconds() -> float:
        return earlier_seconds + time.process_time() - started

    saved_at = time.monotonic()
    losses: dict[str, float] = {}
    batches = create_train_batches(nlp, corpus, training["batcher"], 0)
    for step, (_, batch) in enumerate(islice(batches, steps), start=1):
        if step > done:  # earlier batches are drawn all the same, so that the order repeats
            nlp.update(batch, drop=training["dropout"], sgd=optimizer, losses=losses)
            if time.monotonic() - saved_at >= CHECKPOINT_SECONDS:
                _save(nlp, checkpoint, step, seconds())
                loss = sum(losses.values()) / (step - done)
                print(f"{checkpoint.parent}: step {step} of {steps}, loss {loss:.4f}", flush=True)
                saved_at, losses, done = time.monotonic(), {}, step
        optimizer.step_schedules()
    return nlp, seconds()


def _save(nlp: Language, checkpoint: Path, step: int, seconds: float) -> None:
    state = {
        "step": step,
        "seconds": seconds,
        "weights": trained_weights(nlp),
        "optimizers": [shim.torch_optimizer().state_dict() for shim in torch_shims(nlp)],
    }
    with whole(checkpoint) as unfinished:
        torch.save(state, unfinished)


def _restore(nlp: Language, checkpoint: Path) -> tuple[int, float]:
    state = torch.load(checkpoint, map_location="cpu", weights_only=True)
    for weight, saved in zip(trained_weights(nlp), state["weights"], strict=True):
        weight.copy_(saved)
    for shim, saved in zip(torch_shims(nlp), state["optimizers"], strict=True):
        shim.torch_optimizer().load_state_dict(saved)
    return state["step"], state["seconds"]
