"""Pipelines to compare with. Their speed does not depend on training, so they get none."""

from typing import Any

import spacy
from spacy.language import Language
from spacy.training import Example

from spacy_propaganda.formats.docs import record_to_doc
from spacy_propaganda.techniques import SPANS_KEY

from ..data import sources
from ..recipes.runs import CONFIGS

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
ROBERTA = "FacebookAI/roberta-base"


def spancat(transformer: str | None = None) -> Language:
    """Stock spancat on 1-8-grams, on a transformer or on its default CNN."""
    nlp = spacy.blank("en")
    config: dict[str, Any] = {
        "spans_key": SPANS_KEY,
        "suggester": {"@misc": "spacy.ngram_suggester.v1", "sizes": list(range(1, 9))},
        "threshold": 0.99,  # untrained, it would spend its time writing every n-gram
    }
    if transformer:
        nlp.add_pipe("transformer", config={"model": {"name": transformer}})
        listener = {
            "@architectures": "spacy-transformers.TransformerListener.v1",
            "pooling": {"@layers": "reduce_mean.v1"},
        }
        config["model"] = {"tok2vec": listener}
    nlp.add_pipe("spancat", config=config)
    return _initialized(nlp)


def ours(config: str, **overrides: Any) -> Language:
    loaded = spacy.util.load_config(CONFIGS / f"{config}.cfg", overrides=overrides)
    return _initialized(spacy.util.load_model_from_config(loaded, auto_fill=True))


def examples(nlp: Language, count: int) -> list[Example]:
    records = sources.semeval("training")[:count]
    return [Example(nlp.make_doc(record.text), record_to_doc(nlp, record)) for record in records]


def _initialized(nlp: Language) -> Language:
    nlp.initialize(lambda: examples(nlp, 688))
    return nlp
