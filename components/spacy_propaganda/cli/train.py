"""`propaganda train`"""

import re
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import InputError
from ..formats.annotations.definitions import read_definitions
from ..formats.annotations.notes import Faults
from ..formats.annotations.reading import stream_annotations
from ..formats.annotations.sources import AnnotationOptions
from ..records import Record
from .options import Encoding, IdColumn, Sheet, TextColumn, columns
from .terminal import printable

if TYPE_CHECKING:
    from spacy.language import Language


def train(
    inputs: Annotated[list[Path], typer.Argument(help="Annotations, as `convert` takes them.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A new folder for the result.")],
    start: Annotated[
        str | None,
        typer.Option(
            "--from",
            help="A pipeline to teach: fast, accurate, multilingual, or a folder or package. "
            "Without it, training starts from a backbone and needs far more examples.",
        ),
    ] = None,
    labels: Annotated[
        Path | None, typer.Option(help='A JSON file of {"label": "its definition"}.')
    ] = None,
    labelled_for: Annotated[
        list[str] | None,
        typer.Option(
            help="With --from: a label that was looked for in these texts, or `all`. Repeatable.",
            show_default="told from each file",
        ),
    ] = None,
    lang: Annotated[
        str | None, typer.Option(help="Without --from: the texts' language.", show_default="en")
    ] = None,
    backbone: Annotated[
        str | None,
        typer.Option(
            help="Without --from: a Hugging Face encoder's name or folder.",
            show_default="MiniLM for English, else xlm-roberta-base",
        ),
    ] = None,
    name: Annotated[str, typer.Option(help="The package is called LANG_NAME.")] = "custom_spans",
    epochs: Annotated[float | None, typer.Option(min=0.01, show_default="by the data")] = None,
    learn_rate: Annotated[float | None, typer.Option(min=0, show_default="by the backbone")] = None,
    seed: int = 0,
    gpu_id: Annotated[int, typer.Option(help="The GPU to train on; -1 for the CPU.")] = -1,
    wheel: Annotated[bool, typer.Option(help="Also build a wheel for pip.")] = True,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    sheet: Sheet = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Teach a pipeline your corrections and labels, or train a new one on your annotations."""
    if output.exists() and (not output.is_dir() or any(output.iterdir())):
        raise InputError(f"{output} already exists. Name a new folder.")
    if not re.fullmatch(r"[a-z0-9]+(_[a-z0-9]+)*", name):
        raise InputError("--name takes lower-case letters, digits and underscores, as in my_spans.")
    if start is not None and backbone:
        raise InputError("Give --from or --backbone: a trained pipeline has its backbone.")
    if start is None and labelled_for:
        raise InputError("--labelled-for needs --from, a pipeline whose other labels are to stay.")
    definitions = read_definitions(labels, encoding) if labels else {}
    notes: Counter[str] = Counter()
    options = AnnotationOptions(encoding, columns(text_column, id_column), sheet)
    files = _read(inputs, options, notes)

    from ..detection.detector import Settings
    from ..formats.docs import blank_pipeline
    from ..training.own_data import train_pipeline
    from ..training.schedule import Schedule
    from ..training.teaching import Pupil
    from .teaching import describe, lessons

    schedule = Schedule(epochs, learn_rate, seed)
    if start is None:
        blank, records = blank_pipeline(lang or "en"), [r for some in files.values() for r in some]
        _prepare(blank, records, notes, output)
        nlp, scores = train_pipeline(
            records, definitions, blank, schedule, backbone=backbone, gpu_id=gpu_id
        )
        description = "Finds overlapping spans."
        verdict = (
            f"F1 {scores['f1']:.3f} on {scores['texts']} held-out texts, "
            "which also set the threshold."
        )
    else:
        pupil = Pupil(start, Settings(model=start, gpu_id=gpu_id).load())
        nlp = pupil.nlp
        if lang and nlp.lang not in (lang, "xx"):
            raise InputError(f"'{start}' reads '{nlp.lang}'. For '{lang}', leave out --from.")
        records = lessons(pupil, files, definitions, labelled_for or [], notes)
        _prepare(nlp, records, notes, output)
        description = f"Trained further from {nlp.meta['name']}. {nlp.meta['description']}".strip()
        verdict = describe(pupil.learn(records, definitions, schedule), pupil)
    _publish(nlp, output, name, description, verdict, wheel=wheel)


def _read(
    inputs: list[Path], options: AnnotationOptions, notes: Counter[str]
) -> dict[Path, list[Record]]:
    """One run names the faults of all files."""
    files, faults = {}, Faults()
    for path in dict.fromkeys(inputs):
        with faults.caught():
            files[path] = list(stream_annotations([path], options, notes))
    faults.raise_any()
    return files


def _prepare(nlp: "Language", records: list[Record], notes: Counter[str], output: Path) -> None:
    from ..formats.docs import SNAPPED, count_snapped, record_to_doc

    notes[SNAPPED] = sum(count_snapped(record, record_to_doc(nlp, record)) for record in records)
    for note, count in (+notes).items():
        print(printable(f"{count:8,}  {note}"), flush=True)
    output.mkdir(parents=True, exist_ok=True)  # fail now, rather than after training


def _publish(
    nlp: "Language", output: Path, name: str, description: str, verdict: str, *, wheel: bool
) -> None:
    from spacy.cli.package import package

    from ..training.publishing import save_for_release

    save_for_release(nlp, output / "pipeline", name=name, description=description)
    try:
        if wheel:
            package(output / "pipeline", output.resolve(), create_sdist=False, create_wheel=True)
    finally:  # building a wheel needs the network, and the pipeline is good without one
        lines = [
            verdict,
            f"Use it with: propaganda detect --model {output / 'pipeline'}",
            *(f"Or install it: pip install {path}" for path in output.glob("*/dist/*.whl")),
        ]
        print(printable("\n".join(lines)))
