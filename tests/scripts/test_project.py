import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import srsly

ROOT = Path(__file__).parents[2]
PROJECT = srsly.read_yaml(ROOT / "project.yml")
LINES = [line for command in PROJECT["commands"] for line in command["script"]]


def test_only_the_assets_folder_is_quoted():
    assert not [line for line in LINES if "'" in line.replace("-m scripts '${vars.assets}' ", "")]


@pytest.mark.parametrize("posix", [True, False], ids=["unix", "windows"])
def test_an_assets_folder_may_have_spaces(tmp_path, posix):
    (assets := tmp_path / "my assets").mkdir()
    srsly.write_jsonl(assets / "gold.jsonl", [{"id": 1, "text": "a", "labels": []}])
    line = f"-m scripts '{assets}' propaganda score ASSETS/gold.jsonl ASSETS/gold.jsonl"
    command = [sys.executable, *shlex.split(line, posix=posix)]
    assert "All (1 text)" in subprocess.check_output(command, cwd=ROOT, text=True)


def test_only_a_release_scores_a_pipeline_on_the_test_set():
    scoring = {c["name"] for c in PROJECT["commands"] if any("--test" in x for x in c["script"])}
    assert [name for name, steps in PROJECT["workflows"].items() if scoring & {*steps}] == [
        "release"
    ]
