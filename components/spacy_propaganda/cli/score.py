"""`propaganda score`"""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from ..formats.results.writing import check_output, replacing
from ..formats.rows import listed, located
from ..techniques import DEFINITIONS
from .comparing import check_ids, pair_up, read_by_id
from .options import Encoding
from .terminal import counted, printable, say


def score(
    gold: Annotated[Path, typer.Argument(help="The true spans.")],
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
    encoding: Encoding = "utf-8",
) -> None:
    """Score predictions with the shared task's partial-match metric."""
    from .. import scoring

    if output:
        check_output(output, [gold, pred], [".json"])
    golds, predictions = read_by_id(gold, encoding), read_by_id(pred, encoding)
    check_ids(golds, predictions, gold, pred)
    pairs = []
    for key, record in golds.items():
        with located(f"{pred}, id '{key}'"):
            pairs.append(pair_up(record, predictions[key]))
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
    rows = scores["per_technique"]
    if unknown := [name for name in rows if not rows[name]["gold"] and name not in DEFINITIONS]:
        say(f"Predicted, but neither official techniques nor in {gold}: {listed(unknown)}.")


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
