import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
import spacy
from fastapi.testclient import TestClient
from playwright.sync_api import expect
from typer.testing import CliRunner

import spacy_propaganda
from spacy_propaganda.cli import app
from spacy_propaganda.errors import InputError
from spacy_propaganda.server import messages
from spacy_propaganda.server.app import create_app

RUSSIAN = "Эти продажные клоуны погубят нашу великую страну!"
TEXTS = [
    "These corrupt clowns will destroy our great nation!",
    "😀 WAKE UP, SHEEPLE!\r\n\r\nTHE TRAITORS ARE LYING TO YOU",
    "The bus leaves at nine.",
    "",
]


@pytest.fixture(scope="module")
def nlp():
    return spacy_propaganda.load()


def detect(url, texts):
    return requests.post(f"{url}/detect", json={"texts": texts}, timeout=60)


def test_a_batch_gets_what_the_command_writes(url):
    texts = [*TEXTS[:3], 'He said: "These corrupt clowns will ruin us."', RUSSIAN]
    arguments = [part for text in texts for part in ("--text", text)]
    written = CliRunner().invoke(app, ["detect", *arguments, "--output", "-"]).stdout
    results = detect(url, texts).json()
    for result in results:
        described = messages.Result.model_validate(result)
        assert described.model_dump(exclude_unset=True) == result
    assert "Russian" in results[-1].pop("notice")
    assert results == [json.loads(line) for line in written.splitlines()]
    assert [result.get("unread_language") for result in results] == [None] * 4 + ["ru"]
    assert {span["quoted"] for span in results[0]["labels"]} == {False}
    assert {span["quoted"] for span in results[3]["labels"]} == {True}


def test_given_ids_are_kept_and_default_ids_avoid_them(url):
    ids = ["007", None, None, None, 3, "4", "4-1"]
    results = detect(url, [{"id": id, "text": ""} for id in ids]).json()
    assert [result["id"] for result in results] == ["007", "2", "3-1", "4-2", 3, "4", "4-1"]


def test_eight_clients_get_the_same_as_one(url):
    batches = [[f"{text} number{i}" for text in TEXTS[i % 3 :]] for i in range(16)]
    with ThreadPoolExecutor(8) as clients:
        together = list(clients.map(lambda texts: detect(url, texts).json(), batches))
    assert together == [detect(url, texts).json() for texts in batches]


def test_requests_do_not_grow_the_vocabulary(url, nlp):
    assert detect(url, ["Zyzzogeton"]).ok
    assert "Zyzzogeton" not in nlp.vocab.strings


@pytest.mark.parametrize("texts", [["a"] * 1001, ["a" * 100_001] * 2])
def test_a_request_past_the_limits_is_told_them(url, texts):
    response = detect(url, texts)
    assert response.status_code == 413
    assert messages.LIMITS in response.json()["detail"]


def test_an_oversized_body_is_refused(nlp):
    client = TestClient(create_app(nlp), base_url="http://localhost")
    assert client.post("/detect", content=b" " * (messages.MAX_BODY_BYTES + 1)).status_code == 413


@pytest.mark.parametrize(
    "texts", ["one", [None], [{"id": 1}], ["half \ud83d"], [{"id": "\ud83d", "text": "a"}]]
)
def test_a_malformed_request_is_told_where(url, texts):
    response = detect(url, texts)
    assert response.status_code == 422
    assert response.json()["detail"][0]["loc"][:2] == ["body", "texts"]


@pytest.mark.parametrize(("name", "status"), [("[::1]:8000", 200), ("other.test", 400)])
def test_only_local_names_are_answered(url, name, status):
    assert requests.get(url, headers={"Host": name}, timeout=60).status_code == status


def test_a_pipeline_without_a_detector_is_refused():
    with pytest.raises(InputError, match="writes no spans"):
        create_app(spacy.blank("en"))


def test_the_api_docs_work_offline_and_state_the_limits(url, page):
    page.goto(f"{url}/docs")
    expect(page.locator(".opblock-summary-path")).to_have_text("/detect", timeout=60_000)
    expect(page.locator(".info")).to_contain_text(messages.LIMITS)
