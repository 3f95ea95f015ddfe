"""The steps that build the pipeline of a recipe."""

import shutil
from pathlib import Path

import spacy
import typer
from spacy.language import Language

from spacy_propaganda import bundled
from spacy_propaganda.text.any_language import LANGUAGES
from spacy_propaganda.training.export import export as export_encoders
from spacy_propaganda.training.publishing import save_for_release
from spacy_propaganda.training.tuning import DETECTOR, detector_of

from ..evaluation import cross_validate
from . import stages
from .runs import TRAINING
from .table import ENCODER, RECIPES
from .weights import round_to_half_precision

DESCRIPTION = (
    "Marks 20 propaganda techniques in {}: rhetoric, not falsehood or intent. "
    "Trained on data that is free for research use."
)
app = typer.Typer(pretty_exceptions_enable=False)


@app.command()
def train(recipe: str) -> Path:
    """The long stage, then the last one on all 751 gold texts."""
    return stages.last_stage(recipe)


@app.command()
def export(recipe: str) -> None:
    """To int8 ONNX."""
    _save(export_encoders(spacy.load(train(recipe))), recipe, TRAINING / recipe / "exported")


@app.command()
def bundle(name: str) -> None:
    """Put "fast", "accurate" or "multilingual", tuned, into the package."""
    nlp = spacy.load(train(name))
    raw = cross_validate.out_of_fold(name)
    cross_validate.tuning_outside(raw, None, RECIPES[name].is_multilingual).install(nlp)
    if screen := RECIPES[name].screen:
        detector_of(nlp).cfg["screen"] = screen._asdict() | {"component": DETECTOR}
    if f"{ENCODER}.adapter_rank" in RECIPES[name].settings:  # its export is too large to ship
        round_to_half_precision(nlp)
    else:
        export_encoders(nlp)
    _save(nlp, name, bundled.FOLDER / name)


def _save(nlp: Language, name: str, folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    reads = "English text"
    if RECIPES[name].is_multilingual:
        nlp.meta["languages"], reads = list(LANGUAGES), f"{len(LANGUAGES)} languages"
    save_for_release(nlp, folder, name=f"propaganda_{name}", description=DESCRIPTION.format(reads))


if __name__ == "__main__":
    app()
