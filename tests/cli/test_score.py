import json
from pathlib import Path

import pytest


def record(id, *spans, **fields):
    labels = [{"start": start, "end": end, "technique": "Smears"} for start, end in spans]
    return {"id": id, "labels": labels, **fields}


@pytest.fixture
def score(run):
    def score(predictions, *args):
        gold = [record("1", (0, 10), text="x" * 20), record("2", text="y")]
        Path("gold.txt").write_text(json.dumps(gold))
        Path("pred.json").write_text(json.dumps(predictions))
        return run("score", "gold.txt", "pred.json", *args)

    return score


def test_overlapping_predictions_are_merged_and_counted(score):
    result = score([record(2), record(1, (0, 5), (0, 5))], "-o", "scores.json")
    scores = json.loads(Path("scores.json").read_text())
    assert (scores["precision"], scores["recall"], scores["merged_spans"]) == (1, 0.5, 1)
    for part in ("Smears", "0.66667", "95% interval", "Merged 1 prediction "):
        assert part in result.stdout


def test_no_merge_gives_the_official_figures(score):
    score([record(2), record(1, (0, 10), (0, 10))], "--no-merge", "-o", "scores.json")
    assert json.loads(Path("scores.json").read_text())["recall"] == 2


@pytest.mark.parametrize(
    ("predictions", "message"),
    [
        ([record(1)], "lacks 1 id of gold.txt: '2'"),
        ([record(1), record(2), record(3)], "has 1 id not in gold.txt: '3'"),
        ([record(1), record("1"), record(2)], "more than one record has the id '1'"),
        ([record(1, text="other"), record(2)], "id '1': its text differs"),
        ([record(1, (0, 21)), record(2)], "outside the text"),
        ([record(1), record(2, (1, 0))], "pred.json, record 2: the span 1-0"),
        ([], "no records"),
    ],
)
def test_mismatches_are_errors(score, predictions, message):
    result = score(predictions)
    assert result.exit_code == 1
    assert message in result.stderr
