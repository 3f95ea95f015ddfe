"""The steps that build the pipeline of a recipe."""

import shutil
from pathlib import Path

import spacy
import typer
from spacy.language import Language

from spacy_propaganda.bundled import BUNDLED
from spacy_propaganda.training.export import export as export_encoders
from spacy_propaganda.training.publishing import save_for_release

from ..evaluation import cross_validate
from . import stages
from .runs import TRAINING
from .weights import round_to_half_precision

DESCRIPTION = (
    "Marks 20 propaganda techniques in English text: rhetoric, not falsehood or intent. "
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
    """Put "fast" or "accurate", tuned, into the package."""
    nlp = spacy.load(train(name))
    cross_validate.tuning_outside(cross_validate.out_of_fold(name), None).install(nlp)
    if BUNDLED[name].is_adapter:
        round_to_half_precision(nlp)
    else:
        export_encoders(nlp)
    _save(nlp, name, BUNDLED[name].folder)


def _save(nlp: Language, name: str, folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    save_for_release(nlp, folder, name=f"propaganda_{name}", description=DESCRIPTION)


if __name__ == "__main__":
    app()
