"""F1 against the amount of model-labelled data, with no gold text in training."""

import random

import spacy
import typer

from spacy_propaganda.scoring import score
from spacy_propaganda.training.tuning import find_candidates

from ..data import mixes, sources
from ..data.mixes import FOLDS
from ..recipes.runs import TRAINING, save_results, write_docs
from ..recipes.stages import Stage, train_stage
from .cross_validate import cross_tuned

# Small sets get more epochs, so that none is judged before it has been learnt.
EPOCHS = {500: 5, 2000: 2, 8000: 1, 30000: 1}


def main() -> None:
    gold, points = sources.gold(), []
    pool = random.Random(0).sample(mixes.model_labelled(), max(EPOCHS))
    for size, epochs in EPOCHS.items():
        data = write_docs(pool[:size], TRAINING / "quick" / f"curve-{size}.spacy")
        pipeline = train_stage("quick", f"curve-{size}", Stage(epochs, 3e-4, 400), data)
        raw = find_candidates(spacy.load(pipeline), gold)
        tunings = cross_tuned(gold, raw)
        scores = score((r.spans, tunings[i % FOLDS].apply(raw[i])) for i, r in enumerate(gold))
        points.append({"texts": size, "f1": scores["f1"], "macro_f1": scores["macro_f1"]})
        print(points[-1], flush=True)
    save_results("learning-curve", {"points": points})


if __name__ == "__main__":
    typer.run(main)
