"""The steps that build the pipeline of a recipe."""

import shutil
from pathlib import Path

import spacy
import typer

from spacy_propaganda.loading import PIPELINES
from spacy_propaganda.training.export import export as export_encoders
from spacy_propaganda.training.publishing import save_for_release

from . import cross_validate, recipes, sources
from .runs import TRAINING

DESCRIPTION = (
    "Marks 20 propaganda techniques in English text: rhetoric, not falsehood or intent. "
    "Trained on data that is free for research use."
)
app = typer.Typer(pretty_exceptions_enable=False)


@app.command()
def train(recipe: str) -> Path:
    """The long stage, then the last one on all 751 gold texts."""
    return recipes.last_stage(recipe, "final", recipes.long_stage(recipe), sources.gold())


@app.command()
def export(recipe: str) -> None:
    """To int8 ONNX."""
    _save(recipe, TRAINING / recipe / "exported", tuned=False)


@app.command()
def bundle(recipe: str) -> None:
    """Put the tuned pipeline into the package."""
    _save(recipe, PIPELINES / recipe, tuned=True)


def _save(recipe: str, folder: Path, *, tuned: bool) -> None:
    nlp = spacy.load(train(recipe))
    if tuned:
        cross_validate.tuning(recipe).install(nlp)
    export_encoders(nlp)
    shutil.rmtree(folder, ignore_errors=True)
    save_for_release(nlp, folder, name=f"propaganda_{recipe}", description=DESCRIPTION)


if __name__ == "__main__":
    app()
