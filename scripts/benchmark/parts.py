"""Training, and the parts whose time could grow faster than their input."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
import spacy
import torch
from spacy.language import Language
from thinc.api import Adam

from spacy_propaganda.formats.docs import record_to_doc
from spacy_propaganda.heads.crf import CRF, Sequences
from spacy_propaganda.scoring import score
from spacy_propaganda.training.batching import batch_by_length

from ..data import sources
from . import peers
from .timing import seconds

TRAINING_TEXTS = 128


def training() -> dict[str, float]:
    """Each with its defaults, on the same batches. Ours freeze the embeddings and use bf16."""
    ours = peers.ours("one_pass", **{"vars.backbone": peers.ROBERTA})
    return {
        "training_texts_per_second": _training_rate(ours),
        "spancat_training_texts_per_second": _training_rate(peers.spancat(peers.ROBERTA)),
    }


def _training_rate(nlp: Language) -> float:
    spacy.util.fix_random_seed(0)
    batches = list(batch_by_length(words=600)(peers.examples(nlp, TRAINING_TEXTS)))
    optimizer = Adam(1e-5, use_averages=False)
    nlp.update(batches[0][:2], sgd=optimizer)  # allocates the optimiser's state
    return TRAINING_TEXTS / seconds(lambda: [nlp.update(b, sgd=optimizer) for b in batches], 1)


def scaling() -> dict[str, float]:
    """Milliseconds at the usual size, and at ten times that."""
    return {
        f"{name}_ms_x{times}": 1000 * seconds(action)
        for times in (1, 10)
        for name, action in _parts(times)
    }


def _parts(times: int) -> Iterable[tuple[str, Callable]]:
    crf, sequences = CRF(20), Sequences(np.arange(17) * 25 * times)
    emissions = torch.randn(16 * 25 * times, 20, 3, requires_grad=True)
    tags = torch.zeros(emissions.shape[:2], dtype=torch.long)
    yield "crf_loss", lambda: crf.log_likelihood(emissions, tags, sequences).sum().backward()
    yield (
        "crf_decoding",
        torch.no_grad()(lambda: [f(emissions, sequences) for f in (crf.viterbi, crf.marginals)]),
    )
    nlp, records = spacy.blank("en"), sources.gold() * times
    yield "conversion", lambda: [record_to_doc(nlp, record) for record in records]
    yield "scoring", partial(score, [(r.spans, r.spans) for r in records], interval=True)
