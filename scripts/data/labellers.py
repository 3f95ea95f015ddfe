"""Count the model-labelled corpus, and score its labellers on unread gold texts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import typer

from spacy_propaganda.formats.results.reading import read_results
from spacy_propaganda.records import Record
from spacy_propaganda.scoring import score

from ..evaluation.real import answered_twice
from ..recipes.runs import save_results
from . import real_labels, sources


def main() -> None:
    save_results("corpus", describe())


def describe() -> dict[str, Any]:
    gold = {record.id: record.spans for record in sources.gold()}
    files = {}
    for path in sorted((sources.CORPUS / "model-labelled").glob("*.jsonl")):
        check = sources.CORPUS / "labeller-checks" / path.name
        answers = read_results(check) if check.exists() else None
        f1 = answers and round(score((gold[r.id], r.spans) for r in answers)["f1"], 6)
        files[path.stem] = _counts(sources.model_labelled(path.stem)) | {"check_f1": f1}
    written = sources.model_labelled("written-*")
    real, twice = real_labels.training_passages(None), answered_twice(None)
    return {
        "files": files,
        "written": Counter(name for r in written for name in {s.technique for s in r.spans}),
        "genres": _grouped((r for r in real if r.extra["language"] == "en"), "genre"),
        "languages": _grouped((r for r in real if r.extra["language"] != "en"), "language"),
        "translated": _grouped(real_labels.translations(), "language"),
        "held_out": len(twice),
        "held_out_labellers_agree": round(score((a.spans, b.spans) for a, b in twice)["f1"], 6),
    }


def _grouped(records: Iterable[Record], key: str) -> dict[str, dict[str, int]]:
    groups = defaultdict(list)
    for record in records:
        groups[record.extra[key]].append(record)
    return {name: _counts(group) for name, group in sorted(groups.items())}


def _counts(records: Sequence[Record]) -> dict[str, int]:
    return {
        "texts": len(records),
        "without_technique": sum(not record.spans for record in records),
        "spans": sum(len(record.spans) for record in records),
    }


if __name__ == "__main__":
    typer.run(main)
