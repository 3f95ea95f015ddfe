"""Every system of the paper, as overrides of the shipped configs."""

import random
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import spacy

from spacy_propaganda.formats.annotations.ptc import without_groups
from spacy_propaganda.records import Record
from spacy_propaganda.training.schedule import LEARN_RATE
from spacy_propaganda.training.tuning import predict

from ..data import parts, sources
from ..recipes.runs import TRAINING, train, write_docs

RUNS = TRAINING / "paper"
PTC_CANDIDATES = 1000
PTC_LONGEST_WORDS = 25
# The paper's argmax finds few spans. This cut-off was chosen once, on mrc-4's dev figure.
LOW_CUT_OFF = {"components.mrc_span_detector.model.border_threshold": 0.15}


@dataclass(frozen=True)
class System:
    config: str
    epochs: float
    settings: dict[str, Any] = field(default_factory=dict)
    ptc_first: bool = False  # two-stage fine-tuning (section 4.1.1)
    enlarged_by: str | None = None  # the system that labels PTC for it (section 4.1.2)


def _loss(name: str) -> dict[str, Any]:
    loss = {"@losses": f"spacy_propaganda.{name}.v1"}
    return {"components.span_technique_classifier.model.loss": loss}


def _negatives(count: int | None) -> dict[str, Any]:
    return {"components.mrc_span_detector.model.negatives": count}


_BERT = {"vars.backbone": "google-bert/bert-base-cased", LEARN_RATE: 5e-5}
SYSTEMS = {
    "mrc-4": System("per_query", 4),
    "two-stage": System("two_stage", 4),
    "crf": System("crf", 10),
    "one-pass": System("one_pass", 8),
    "mrc-4-enlarged": System("per_query", 3, enlarged_by="mrc-4"),
    "bert-mrc-4-enlarged": System("per_query", 3, _BERT, enlarged_by="mrc-4"),
    "two-stage-focal": System("two_stage", 4, _loss("Focal")),
    "two-stage-asymmetric": System("two_stage", 4, _loss("Asymmetric")),
    "two-stage-ptc-first": System("two_stage", 4, ptc_first=True),
    "two-stage-enlarged": System("two_stage", 3, enlarged_by="two-stage"),
    "mrc-2": System("per_query", 4, _negatives(2)),
    "mrc-10": System("per_query", 4, _negatives(10)),
    "mrc-all": System("per_query", 4, _negatives(None)),
}


def build(name: str) -> Path:
    """Train a system on the 688 training texts, with whatever it needs first."""
    system, run = SYSTEMS[name], RUNS / name
    data = write_docs(sources.semeval("training"), RUNS / "train.spacy")
    start_from = None
    if system.ptc_first:
        ptc = write_docs(_ptc_with_spans(), RUNS / "ptc.spacy")
        start_from = train(run / "ptc", system.config, ptc, epochs=0.5, settings=system.settings)
    if system.enlarged_by:
        data = _enlarged(system.enlarged_by)
    return train(
        run,
        system.config,
        data,
        epochs=system.epochs,
        settings=system.settings,
        start_from=start_from,
    )


def is_per_query(name: str) -> bool:
    return SYSTEMS[name].config == "per_query"


def _ptc_with_spans() -> list[Record]:
    lines = parts.lines(sources.news(held_out=False))
    return [line for line in map(without_groups, lines) if line.spans]


def _enlarged(first: str) -> Path:
    """The training set, and PTC sentences with a first model's labels.

    A sentence is kept if the model finds one of the techniques that PTC's annotators found.
    """
    labeller = build(first)
    path = labeller / "enlarged.spacy"  # inside the pipeline, so that retraining it clears this
    if not path.exists():
        short = [line for line in _ptc_with_spans() if len(line.text.split()) <= PTC_LONGEST_WORDS]
        lines = random.Random(0).sample(short, PTC_CANDIDATES)
        nlp = spacy.load(labeller, config=LOW_CUT_OFF if is_per_query(first) else {})
        kept = [
            replace(line, spans=spans, unlabelled=())
            for line, spans in zip(lines, predict(nlp, lines))
            if {span.technique for span in spans} & {span.technique for span in line.spans}
        ]
        print(f"Kept {len(kept)} of {len(lines)} PTC sentences")
        write_docs(sources.semeval("training") + kept, path.with_suffix(".part")).rename(path)
    return path
