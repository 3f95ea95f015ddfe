"""Describe the model-labelled corpus, and score its labellers on unread gold texts."""

from collections import Counter

import typer

from spacy_propaganda.formats.results.reading import read_results
from spacy_propaganda.scoring import score

from ..recipes.runs import save_results
from . import mixes, sources


def main() -> None:
    gold = {record.id: record.spans for record in sources.gold()}
    files = {}
    for path in sorted((sources.CORPUS / "model-labelled").glob("*.jsonl")):
        records, check = sources.model_labelled(path.stem), sources.CORPUS / "labeller-checks"
        answers = read_results(check / path.name) if (check / path.name).exists() else None
        files[path.stem] = {
            "texts": len(records),
            "without_technique": sum(not record.spans for record in records),
            "spans": sum(len(record.spans) for record in records),
            "check_f1": answers and score((gold[r.id], r.spans) for r in answers)["f1"],
        }
    written = sources.model_labelled("written-*")
    counts = Counter(name for r in written for name in {span.technique for span in r.spans})
    save_results(
        "corpus",
        {"files": files, "written": counts, "after_near_copies": len(mixes.model_labelled())},
    )


if __name__ == "__main__":
    typer.run(main)
