import json
from pathlib import Path

import pytest

CASES = Path(__file__).parents[1] / "data" / "annotations"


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


def f1(run, *args):
    result = run("score", *args, "-o", "scores.json")
    assert result.exit_code == 0, result.stderr
    return json.loads(Path("scores.json").read_text())["f1"]


def clowns(id, *techniques):
    labels = [{"start": 6, "end": 20, "technique": technique} for technique in techniques]
    return json.dumps({"id": id, "text": "Those corrupt clowns lied.", "labels": labels})


def test_other_spellings_match_in_score_and_in_the_report(run):
    gold = CASES / "other-spelling.jsonl"
    Path("pred.jsonl").write_text(clowns(1, "Loaded Language", "Name calling/Labeling"))
    assert f1(run, gold, "pred.jsonl") == f1(run, "pred.jsonl", gold) == 1
    assert (
        "1 spans of 'Loaded_Language' read as" in run("report", "pred.jsonl", "--gold", gold).stderr
    )
    assert "Loaded_Language" not in Path("report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", [path.name for path in sorted(CASES.iterdir())])
def test_gold_may_be_anything_that_convert_reads(run, name):
    run("convert", CASES / name, "-o", "pred.csv")
    assert f1(run, CASES / name, "pred.csv") == 1


@pytest.mark.parametrize("pred", ["pred.jsonl", "pred.xlsx"])
def test_column_options_need_not_fit_the_results(run, pred):
    Path("gold.csv").write_text("key,words,technique,text_fragment\nk,vile liars,Smears,vile")
    names = ["--text-column", "words", "--id-column", "key"]
    run("convert", "gold.csv", "-o", pred, *names)
    assert f1(run, "gold.csv", pred, *names) == f1(run, "gold.csv", "gold.csv", *names) == 1
    assert "no column 'other'" in run("score", "gold.csv", pred, "--text-column", "other").stderr


def test_the_shared_task_s_offsets_stand_as_in_its_scorer(run):
    gold = record(1, (0, 4), text="vile liars")
    Path("pred.json").write_text(json.dumps([gold]))
    gold["labels"][0]["text_fragment"] = "liars"
    Path("gold.json").write_text(json.dumps([gold]))
    assert f1(run, "gold.json", "pred.json") == 1
    assert "the offsets were used" in run("score", "gold.json", "pred.json").stderr


@pytest.mark.parametrize(
    ("gold", "status", "message"),
    [
        (["PROPAGANDA"], 1, "no label in common"),
        (["Smears", "Own"], 0, "counts as an error: 'Own'"),
        (["Doubt"], 0, ""),
    ],
)
def test_labels_that_match_nothing_get_a_message(run, gold, status, message):
    Path("gold.jsonl").write_text(clowns(1, *gold))
    Path("pred.jsonl").write_text(clowns(1, "Smears"))
    for command in (
        ["score", "gold.jsonl", "pred.jsonl"],
        ["report", "pred.jsonl", "--gold", "gold.jsonl"],
    ):
        result = run(*command)
        assert result.exit_code == status
        assert message in result.stderr if message else "label" not in result.stderr


def test_predictions_for_other_texts_can_be_passed_over(score):
    predictions = [record(1, (0, 10)), record(2), record(3, (0, 1))]
    assert "--only-gold-texts" in score(predictions).stderr
    assert "1.00000" in score(predictions, "--only-gold-texts").stdout


def test_every_mismatch_is_named(score):
    errors = score([record(1, text="other"), record(2, (0, 5))]).stderr
    assert "id '1': its text differs" in errors
    assert "id '2': the span 0-5" in errors
