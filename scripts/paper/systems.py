"""Every system of the paper, as overrides of the shipped configs."""

import random
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

import spacy

from spacy_propaganda.formats.annotations.ptc import without_groups
from spacy_propaganda.records import Record
from spacy_propaganda.training.schedule import LEARN_RATE
from spacy_propaganda.training.tuning import predict

from ..data import parts, sources
from ..recipes.runs import TRAINING, train, write_docs

MINILM, BERT = "sentence-transformers/all-MiniLM-L6-v2", "google-bert/bert-base-cased"
THE_PAPERS = "paper"  # in place of a backbone: RoBERTa for the two-stage system, and else BERT
PAPERS_LEARN_RATE = 5e-5  # the configs' own rate suits only MiniLM
PTC_CANDIDATES = 1000
PTC_LONGEST_WORDS = 25
# Only for labelling PTC: each span that the argmax missed there would be taught as a negative.
LOW_CUT_OFF = {"components.mrc_span_detector.model.border_threshold": 0.15}


class Setup(NamedTuple):
    backbone: str
    seed: int


@dataclass(frozen=True)
class System:
    config: str
    epochs: float
    settings: dict[str, Any] = field(default_factory=dict)
    ptc_first: bool = False  # two-stage fine-tuning (section 4.1.1)
    enlarged_by: str | None = None  # the system that labels PTC for it (section 4.1.2)
    backbone: str | None = None  # whatever the setup's is


def _loss(name: str) -> dict[str, Any]:
    loss = {"@losses": f"spacy_propaganda.{name}.v1"}
    return {"components.span_technique_classifier.model.loss": loss}


def _negatives(count: int | None) -> dict[str, Any]:
    return {"components.mrc_span_detector.model.negatives": count}


SYSTEMS = {
    "mrc-4": System("per_query", 8),
    "two-stage": System("two_stage", 8),
    "crf": System("crf", 10),
    "one-pass": System("one_pass", 8),
    "mrc-4-enlarged": System("per_query", 6, enlarged_by="mrc-4"),
    "bert-mrc-4-enlarged": System("per_query", 7, enlarged_by="mrc-4", backbone=BERT),
    "two-stage-focal": System("two_stage", 8, _loss("Focal")),
    "two-stage-asymmetric": System("two_stage", 8, _loss("Asymmetric")),
    "two-stage-ptc-first": System("two_stage", 8, ptc_first=True),
    "two-stage-enlarged": System("two_stage", 6, enlarged_by="two-stage"),
    "mrc-2": System("per_query", 8, _negatives(2)),
    "mrc-10": System("per_query", 8, _negatives(10)),
    "mrc-all": System("per_query", 8, _negatives(None)),
}


def build(name: str, setup: Setup) -> Path:
    """Train a system on the 688 training texts, with whatever it needs first."""
    system, settings = SYSTEMS[name], settings_of(name, setup)
    runs = TRAINING / "paper" / Path(setup.backbone).name / f"seed-{setup.seed}"
    start_from = None
    if system.ptc_first:
        ptc = write_docs(_ptc_with_spans(), runs / "ptc.spacy")
        start_from = train(runs / f"{name}-ptc", system.config, ptc, epochs=0.5, settings=settings)
    if system.enlarged_by:
        data = _enlarged(system.enlarged_by, setup)
    else:
        data = write_docs(sources.semeval("training"), runs / "train.spacy")
    return train(
        runs / name,
        system.config,
        data,
        epochs=system.epochs,
        settings=settings,
        start_from=start_from,
    )


def settings_of(name: str, setup: Setup) -> dict[str, Any]:
    system = SYSTEMS[name]
    backbone = system.backbone or setup.backbone
    if backbone == THE_PAPERS:
        backbone = "FacebookAI/roberta-base" if system.config == "two_stage" else BERT
    rate = {} if backbone == MINILM else {LEARN_RATE: PAPERS_LEARN_RATE}
    return {"vars.backbone": backbone, "system.seed": setup.seed, **rate, **system.settings}


def _ptc_with_spans() -> list[Record]:
    lines = parts.lines(sources.news(held_out=False))
    return [line for line in map(without_groups, lines) if line.spans]


def _enlarged(first: str, setup: Setup) -> Path:
    """The training set, and PTC sentences with a first model's labels.

    A sentence is kept if the model finds one of the techniques that PTC's annotators found.
    """
    labeller = build(first, setup)
    path = labeller / "enlarged.spacy"  # inside the pipeline, so that retraining it clears this
    if not path.exists():
        short = [line for line in _ptc_with_spans() if len(line.text.split()) <= PTC_LONGEST_WORDS]
        lines = random.Random(0).sample(short, PTC_CANDIDATES)
        nlp = spacy.load(
            labeller, config=LOW_CUT_OFF if SYSTEMS[first].config == "per_query" else {}
        )
        kept = [
            replace(line, spans=spans, unlabelled=())
            for line, spans in zip(lines, predict(nlp, lines))
            if {span.technique for span in spans} & {span.technique for span in line.spans}
        ]
        print(f"Kept {len(kept)} of {len(lines)} PTC sentences")
        write_docs(sources.semeval("training") + kept, path.with_suffix(".part")).rename(path)
    return path
