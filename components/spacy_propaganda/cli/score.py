"""`propaganda score`"""

import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from ..formats.annotations.notes import Faults
from ..formats.annotations.sources import AnnotationOptions
from ..formats.results.writing import check_output, replacing
from ..techniques import SPANS_KEY
from .comparing import check_comparable, pair_up, read_by_id
from .options import Encoding, IdColumn, Sheet, TextColumn, columns
from .terminal import counted, printable, say


def score(
    gold: Annotated[Path, typer.Argument(help="The true spans, in any format that convert reads.")],
    pred: Annotated[Path, typer.Argument(help="Predicted spans for the same ids.")],
    merge: Annotated[
        bool,
        typer.Option(
            help="Merge overlapping predictions of one technique. The official scorer does not."
        ),
    ] = True,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Also write the figures to a .json file.")
    ] = None,
    only_gold_texts: Annotated[
        bool, typer.Option("--only-gold-texts", help="Pass over predictions for other texts.")
    ] = False,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    sheet: Sheet = None,
    spans_key: Annotated[str, typer.Option(help="Where a DocBin keeps the spans.")] = SPANS_KEY,
    encoding: Encoding = "utf-8",
) -> None:
    """Score predictions with the shared task's partial-match metric."""
    from .. import scoring

    if output:
        check_output(output, [gold, pred], [".json"])
    options = AnnotationOptions(encoding, columns(text_column, id_column), sheet, spans_key)
    faults = Faults()
    with faults.caught():
        golds = read_by_id(gold, options)
    with faults.caught():  # results call their columns id and text, whatever their input did
        predictions = read_by_id(pred, replace(options, names_optional=True))
    faults.raise_any()
    if only_gold_texts:
        predictions = {key: record for key, record in predictions.items() if key in golds}
    check_comparable(golds, predictions, gold, pred)
    if unread := sum(bool(record.unread_language) for record in predictions.values()):
        say(f"The pipeline could not read {counted(unread, 'text')}, whose spans are scored too.")
    pairs = []
    for key, record in golds.items():
        with faults.caught(f"{pred}, id '{key}'"):
            pairs.append(pair_up(record, predictions[key]))
    faults.raise_any()
    scores = scoring.score(pairs, merge=merge, interval=True)
    if output:
        with replacing(output) as file:
            file.write(json.dumps(scores, indent=2).encode() + b"\n")

    print(printable(_table(scores)))
    if merge:
        merged = counted(scores["merged_spans"], "prediction")
        print(f"Merged {merged} into overlapping ones of the same technique.")
    else:
        print("Nothing was merged, as in the official scorer: overlaps can inflate these figures.")


def _table(scores: dict[str, Any]) -> str:
    rows = scores["per_technique"]
    totals = {name: sum(row[name] for row in rows.values()) for name in ("gold", "predicted")}
    total = f"All ({counted(scores['texts'], 'text')})"
    width = max(map(len, [total, *rows]))
    low, high = scores["f1_interval"]
    lines = [f"{'Technique':{width}}      P      R     F1    Gold  Predicted"]
    for name, row in [*rows.items(), (total, {**scores, **totals})]:
        lines.append(
            f"{name:{width}}  {row['precision']:.3f}  {row['recall']:.3f}  {row['f1']:.3f}"
            f"{row['gold']:8,}{row['predicted']:11,}"
        )
    return "\n".join(lines) + (
        f"\n\nF1                 {scores['f1']:.5f}  (95% interval {low:.3f} to {high:.3f})"
        f"\nMacro F1           {scores['macro_f1']:.5f}"
        f"\nExact-match F1     {scores['exact_f1']:.5f}"
        f"\nPer-text label F1  {scores['text_label_f1']:.5f}\n"
    )
