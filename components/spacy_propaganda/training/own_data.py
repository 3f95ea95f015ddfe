"""From a user's annotations and a pretrained backbone to a calibrated, exported pipeline."""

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
from .held_out import split
from .parts import in_parts
from .schedule import LEARN_RATE, Schedule, schedule_overrides
from .tuning import DETECTOR, find_candidates, fit_tuning

CONFIG = BUNDLED["fast"].folder / "config.cfg"
HELD_OUT_SHARE = 0.15
ENGLISH_BACKBONE = "sentence-transformers/all-MiniLM-L6-v2"
OTHER_BACKBONE = "FacebookAI/xlm-roberta-base"


def usual_epochs(words: int) -> float:
    """More for little text, or a new head would get too few steps to learn anything."""
    return min(max(50_000 / words, 8), 30)


def train_pipeline(
    records: Sequence[Record],
    queries: Mapping[str, str] | None,
    blank: Language,
    schedule: Schedule,
    *,
    backbone: str | None = None,
    gpu_id: int = -1,
) -> tuple[Language, dict[str, Any]]:
    """Also gives the scores on the held-out texts, which set the calibration and threshold."""
    training, held_out = split(records, HELD_OUT_SHARE, schedule.seed)
    used = sorted({span.technique for record in records for span in record.spans})
    if queries and (unknown := [label for label in used if label not in queries]):
        raise InputError(f"The annotations use labels that have no definition: {unknown}.")
    docs = [record_to_doc(blank, record) for record in in_parts(blank, training)]
    backbone = backbone or (ENGLISH_BACKBONE if blank.lang == "en" else OTHER_BACKBONE)
    learn_rate = schedule.learn_rate or (2e-4 if backbone == ENGLISH_BACKBONE else 5e-5)
    epochs = schedule.epochs or usual_epochs(sum(map(len, docs)))
    config = spacy.util.load_config(CONFIG)
    # A plain encoder: "fast" is cut down, and hides names on which a user's labels may depend.
    config["components"][DETECTOR]["model"]["encoder"] = {
        "@architectures": "spacy_propaganda.Encoder.v1",
        "name": "${vars.backbone}",
    }
    config["components"][DETECTOR]["muted"] = []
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
            "system.seed": schedule.seed,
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
