"""F1 against the amount of model-labelled data, with no gold text in training."""

import random

import spacy
import typer

from spacy_propaganda.scoring import score
from spacy_propaganda.techniques import DEFINITIONS
from spacy_propaganda.training.tuning import find_candidates, fit_tuning

from ..data import mixes, sources
from ..data.mixes import FOLDS, others
from ..recipes.runs import TRAINING, save_results, write_docs
from ..recipes.stages import train_stage
from ..recipes.table import Stage

# Small sets get more epochs, so that none is judged before it has been learnt.
EPOCHS = {500: 5, 2000: 2, 8000: 1, 30000: 1}


def main() -> None:
    gold, points = sources.gold(), []
    pool = random.Random(0).sample(mixes.memes_and_written(), max(EPOCHS))
    for size, epochs in EPOCHS.items():
        data = write_docs(pool[:size], TRAINING / "quick" / f"curve-{size}.spacy")
        pipeline = train_stage("quick", f"curve-{size}", Stage(epochs, 3e-4, 400), data)
        raw = find_candidates(spacy.load(pipeline), gold)
        tunings = [
            fit_tuning(others(gold, fold), others(raw, fold), list(DEFINITIONS))
            for fold in range(FOLDS)
        ]
        scores = score((r.spans, tunings[i % FOLDS].apply(raw[i])) for i, r in enumerate(gold))
        points.append({"texts": size, "f1": scores["f1"], "macro_f1": scores["macro_f1"]})
        print(points[-1], flush=True)
    save_results("learning-curve", {"points": points})


if __name__ == "__main__":
    typer.run(main)
