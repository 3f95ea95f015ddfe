"""From a user's annotations to a trained, calibrated and exported pipeline."""

import random
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy.cli.train import train as spacy_train
from spacy.language import Language
from spacy.tokens import DocBin

from ..bundled import BUNDLED
from ..errors import InputError
from ..formats.docs import record_to_doc
from ..records import Record
from ..scoring import score
from .export import export
from .schedule import LEARN_RATE, schedule_overrides
from .tuning import DETECTOR, find_candidates, fit_tuning

CONFIG = BUNDLED["fast"].folder / "config.cfg"
HELD_OUT_SHARE = 0.15
FEWEST_TEXTS = 10


def train_pipeline(
    records: Sequence[Record],
    queries: Mapping[str, str] | None,
    *,
    blank: Language,
    backbone: str,
    epochs: float,
    learn_rate: float,
    seed: int,
    gpu_id: int,
) -> tuple[Language, dict[str, Any]]:
    """Also gives the scores on the held-out texts, which set the calibration and threshold."""
    training, held_out = _split(records, seed)
    used = sorted({span.technique for record in records for span in record.spans})
    if queries and (unknown := [span for span in used if span not in queries]):
        raise InputError(f"The annotations use labels that have no definition: {unknown}.")
    docs = [record_to_doc(blank, record) for record in training]
    config = spacy.util.load_config(CONFIG)
    encoder = config["components"][DETECTOR]["model"]["encoder"]
    del encoder["revision"]
    config["components"][DETECTOR]["muted"] = []
    encoder["hide_sides"] = False  # a user's labels may depend on who is named
    config["initialize"]["components"][DETECTOR]["labels"] = {
        "@readers": "srsly.read_json.v1",
        "path": "${paths.labels}",
    }
    with tempfile.TemporaryDirectory() as scratch:
        run = Path(scratch)
        config["paths"].update({name: str(run / f"{name}.spacy") for name in ("train", "dev")})
        config["paths"]["labels"] = str(run / "labels.json")
        config.to_disk(run / "config.cfg", interpolate=False)
        srsly.write_json(run / "labels.json", queries or used)
        DocBin(docs=docs).to_disk(run / "train.spacy")
        DocBin(docs=(record_to_doc(blank, r) for r in held_out)).to_disk(run / "dev.spacy")
        overrides = {
            "nlp.lang": blank.lang,
            "vars.backbone": backbone,
            "system.seed": seed,
            LEARN_RATE: learn_rate,
            **schedule_overrides(config, docs, epochs),
        }
        spacy_train(run / "config.cfg", run, use_gpu=gpu_id, overrides=overrides)
        nlp = export(spacy.load(run / "model-last"))
    del nlp.config["paths"]["labels"]
    nlp.config["initialize"]["components"][DETECTOR]["labels"] = None
    raw = find_candidates(nlp, held_out)
    tuning = fit_tuning(held_out, raw, nlp.pipe_labels[DETECTOR])
    tuning.install(nlp)
    return nlp, score(zip((record.spans for record in held_out), map(tuning.apply, raw)))


def _split(records: Sequence[Record], seed: int) -> tuple[list[Record], list[Record]]:
    """Copies of a text stay on one side, and both sides get texts with spans."""
    with_spans = {record.text for record in records if record.spans}
    if len(with_spans) < FEWEST_TEXTS:
        raise InputError(
            f"Training needs at least {FEWEST_TEXTS} different texts with spans, "
            f"and there are {len(with_spans)}."
        )
    held_out: set[str] = set()
    for texts in (with_spans, {record.text for record in records} - with_spans):
        held_out.update(
            random.Random(seed).sample(sorted(texts), round(HELD_OUT_SHARE * len(texts)))
        )
    return (
        [record for record in records if record.text not in held_out],
        [record for record in records if record.text in held_out],
    )
