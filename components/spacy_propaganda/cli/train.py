"""`propaganda train`"""

import re
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError
from ..formats.annotations.definitions import read_definitions
from ..formats.annotations.reading import read_annotations
from .options import Encoding
from .terminal import printable

ENGLISH_BACKBONE = "sentence-transformers/all-MiniLM-L6-v2"
OTHER_BACKBONE = "FacebookAI/xlm-roberta-base"


def train(
    inputs: Annotated[list[Path], typer.Argument(help="Annotations, as `convert` takes them.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A new folder for the result.")],
    labels: Annotated[
        Path | None, typer.Option(help='A JSON file of {"label": "its definition"}.')
    ] = None,
    lang: Annotated[str, typer.Option(help="The texts' language code.")] = "en",
    backbone: Annotated[
        str | None,
        typer.Option(
            help="A Hugging Face encoder's name or folder.",
            show_default="MiniLM for English, else xlm-roberta-base",
        ),
    ] = None,
    name: Annotated[str, typer.Option(help="The package is called LANG_NAME.")] = "custom_spans",
    epochs: Annotated[float, typer.Option(min=0.01)] = 8,
    learn_rate: Annotated[
        float | None, typer.Option(min=0, show_default="2e-4 for MiniLM, else 5e-5")
    ] = None,
    seed: int = 0,
    gpu_id: Annotated[int, typer.Option(help="The GPU to train on; -1 for the CPU.")] = -1,
    wheel: Annotated[bool, typer.Option(help="Also build a wheel for pip.")] = True,
    encoding: Encoding = "utf-8",
) -> None:
    """Train, export and package a pipeline on your own annotations."""
    if output.exists() and (not output.is_dir() or any(output.iterdir())):
        raise InputError(f"{output} already exists. Name a new folder.")
    if not re.fullmatch(r"[a-z0-9]+(_[a-z0-9]+)*", name):
        raise InputError("--name takes lower-case letters, digits and underscores, as in my_spans.")
    queries = read_definitions(labels, encoding) if labels else None
    notes: Counter[str] = Counter()
    records = [r for path in inputs for r in read_annotations(path, encoding=encoding, notes=notes)]

    from spacy.cli.package import package

    from ..formats.docs import SNAPPED, blank_pipeline, count_snapped, record_to_doc
    from ..training.own_data import train_pipeline
    from ..training.publishing import save_for_release

    blank = blank_pipeline(lang)
    notes[SNAPPED] = sum(count_snapped(record, record_to_doc(blank, record)) for record in records)
    for note, count in (+notes).items():
        print(f"{count:8,}  {note}")
    output.mkdir(parents=True, exist_ok=True)  # fail now, rather than after training
    backbone = backbone or (ENGLISH_BACKBONE if lang == "en" else OTHER_BACKBONE)
    nlp, scores = train_pipeline(
        records,
        queries,
        blank=blank,
        backbone=backbone,
        epochs=epochs,
        learn_rate=learn_rate or (2e-4 if backbone == ENGLISH_BACKBONE else 5e-5),
        seed=seed,
        gpu_id=gpu_id,
    )
    save_for_release(nlp, output / "pipeline", name=name, description="Finds overlapping spans.")
    if wheel:
        package(output / "pipeline", output.resolve(), create_sdist=False, create_wheel=True)
    lines = [
        f"F1 {scores['f1']:.3f} on {scores['texts']} held-out texts, which also set the threshold.",
        f"Use it with: propaganda detect --model {output / 'pipeline'}",
        *(f"Or install it: pip install {path}" for path in output.glob("*/dist/*.whl")),
    ]
    print(printable("\n".join(lines)))
