import pytest
from typer.testing import CliRunner

from spacy_propaganda.cli import app


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a command in an empty folder. An exception that would be a traceback fails the test."""
    monkeypatch.chdir(tmp_path)
    return lambda *args, **options: CliRunner().invoke(
        app, [str(arg) for arg in args], catch_exceptions=False, **options
    )


@pytest.fixture(scope="session")
def rule_pipeline(tmp_path_factory):
    """A pipeline whose spans are known."""
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("span_ruler", config={"spans_key": "propaganda"}).add_patterns(
        [
            {"label": "Smears", "pattern": "corrupt clowns"},
            {"label": "Loaded Language", "pattern": "corrupt"},
        ]
    )
    path = tmp_path_factory.mktemp("rules")
    nlp.to_disk(path)
    return path
