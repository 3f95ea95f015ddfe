import json
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_propaganda.formats.results.reading import read_results


def write(*spans):
    labels = [dict(zip(("start", "end", "technique"), span)) for span in spans]
    Path("in.txt").write_text(
        json.dumps([{"id": "07", "text": "Vile old liars", "labels": labels}])
    )


def test_overlaps_survive_and_snapped_spans_are_counted(run):
    write((0, 14, "Smears"), (1, 5, "Loaded Language"))
    result = run("convert", "in.txt", "-o", "out.spacy", "--lang", "xx", "--spans-key", "sc")
    assert "1 text with 2 spans" in result.stdout
    assert "1  spans off token borders" in result.stdout
    (doc,) = DocBin().from_disk("out.spacy").get_docs(spacy.blank("xx").vocab)
    assert [span.text for span in doc.spans["sc"]] == ["Vile old liars", "Vile"]
    assert doc.user_data["id"] == "07"


def test_other_formats_keep_the_offsets(run):
    write((1, 5, "Doubt"))
    run("convert", "in.txt", "-o", "out.jsonl")
    assert next(read_results(Path("out.jsonl"))).spans == [(1, 5, "Doubt", None)]


def test_ptc_group_spans_are_counted_and_their_techniques_unlabelled(run):
    Path("ptc/train-articles").mkdir(parents=True)
    Path("ptc/train-articles/article1.txt").write_text("Vile old liars")
    Path("ptc/train-task2-TC.labels").write_text(
        "1\tLoaded_Language\t0\t4\n1\tBandwagon,Reductio_ad_hitlerum\t5\t14\n"
    )
    assert "1  spans with one of PTC's group" in run("convert", "ptc", "-o", "out.spacy").stdout
    (record,) = read_results(Path("out.spacy"))
    assert record.spans == [(0, 4, "Loaded Language", None)]
    assert {"Bandwagon", "Smears"} <= set(record.unlabelled)


def test_faults_write_nothing(run):
    write((0, 99, "Doubt"))
    result = run("convert", "in.txt", "-o", "out.spacy")
    assert result.exit_code == 1
    assert "in.txt, record 1: the span 0-99 (Doubt) lies outside" in result.stderr
    write()
    assert "No tokenizer" in run("convert", "in.txt", "-o", "out.spacy", "--lang", "zz").stderr
    assert not Path("out.spacy").exists()


def test_the_bad_records_of_every_input_are_named(run):
    write((0, 99, "Doubt"))
    Path("more.jsonl").write_text('{"text": "a", "labels": []}\nnot JSON\n{"text": "b"}\n')
    result = run("convert", "in.txt", "absent.json", "more.jsonl", "-o", "out.jsonl")
    for place in ("in.txt, record 1", "absent.json", "more.jsonl, line 2", "more.jsonl, line 3"):
        assert f"{place}: " in result.stderr
    assert not Path("out.jsonl").exists()


def test_column_options_and_other_spellings(run):
    row = {"key": "k", "title": "Vile", "story": "liars", "label": [[6, 11, "loaded_language"]]}
    Path("in.jsonl").write_text(json.dumps(row))
    names = ["--text-column", "title", "--text-column", "story", "--id-column", "key"]
    result = run("convert", "in.jsonl", "-o", "out.jsonl", *names)
    assert "1  spans of 'loaded_language' read as 'Loaded Language'" in result.stdout
    (record,) = read_results(Path("out.jsonl"))
    assert (record.id, record.text[6:], record.spans[0].technique) == (
        "k",
        "liars",
        "Loaded Language",
    )


def test_a_docbin_under_any_key_goes_to_a_table_and_back(run):
    write((0, 4, "Doubt"))
    run("convert", "in.txt", "-o", "a.spacy", "--spans-key", "sc")
    run("convert", "a.spacy", "-o", "b.xlsx")
    run("convert", "b.xlsx", "-o", "c.spacy", "--sheet", "spans")
    assert list(read_results(Path("c.spacy"))) == list(read_results(Path("in.txt")))


@pytest.mark.parametrize("ending", [".jsonl", ".csv", ".spacy"])
def test_a_text_that_the_pipeline_could_not_read_is_no_clean_example(run, rule_pipeline, ending):
    texts = ["--text", "Правительство снова лжёт своему народу", "--text", "The bus is late."]
    run("detect", *texts, "--model", rule_pipeline, "-o", f"results{ending}")
    result = run("convert", f"results{ending}", "-o", "out.jsonl")
    assert "1  texts without spans left out, as the pipeline could not read" in result.stdout
    assert [record.text for record in read_results(Path("out.jsonl"))] == ["The bus is late."]
    assert "could not read 1 text" in run("score", f"results{ending}", f"results{ending}").stderr
