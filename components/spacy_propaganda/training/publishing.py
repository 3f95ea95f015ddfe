"""Make a trained pipeline fit to hand to others."""

from importlib.metadata import version
from pathlib import Path

from spacy.language import Language


def save_for_release(nlp: Language, folder: Path, *, name: str, description: str) -> None:
    """Save without what would give the training data away: its paths and its words."""
    nlp.config["paths"].update(train=None, dev=None, start_from=None)
    nlp.meta.pop("performance", None)
    nlp.meta.update(
        name=name,
        version="1.0.0",
        description=description,
        requirements=[f"spacy-propaganda>={version('spacy-propaganda')}"],
    )
    # The vocab remembers every word that the pipeline has seen.
    clean = type(nlp).from_config(nlp.config, meta=nlp.meta)
    clean.from_bytes(nlp.to_bytes(exclude=["vocab"]), exclude=["vocab"])
    # Other components that a pipeline brought along may need its vectors and lookups.
    clean.vocab.from_bytes(nlp.vocab.to_bytes(exclude=["strings"]), exclude=["strings"])
    clean.to_disk(folder)
