import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
import spacy
import uvicorn
from fastapi.testclient import TestClient
from playwright.sync_api import expect

import spacy_propaganda
from spacy_propaganda.errors import InputError
from spacy_propaganda.formats.docs import doc_spans
from spacy_propaganda.server import app as server

TEXTS = [
    "These corrupt clowns will destroy our great nation!",
    "😀 WAKE UP, SHEEPLE!\r\n\r\nTHE TRAITORS ARE LYING TO YOU",
    "The bus leaves at nine.",
    "",
]


@pytest.fixture(scope="module")
def nlp():
    return spacy_propaganda.load()


@pytest.fixture(scope="module")
def url(nlp):
    running = uvicorn.Server(uvicorn.Config(server.create_app(nlp), log_level="warning"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        running.should_exit = True
        thread.join()


def detect(url, texts):
    return requests.post(f"{url}/detect", json={"texts": texts}, timeout=60)


def test_a_batch_gets_the_pipelines_spans_and_keeps_its_ids(url, nlp):
    results = detect(url, [{"id": "007", "text": TEXTS[0]}, *TEXTS[1:]]).json()
    assert [result["id"] for result in results] == ["007", 2, 3, 4]
    assert results[0]["labels"]
    for text, result in zip(TEXTS, results, strict=True):
        assert result["labels"] == [
            {**span._asdict(), "text_fragment": text[span.start : span.end]}
            for span in doc_spans(nlp(text))
        ]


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
    assert server.LIMITS in response.json()["detail"]


def test_an_oversized_body_is_refused(nlp):
    client = TestClient(server.create_app(nlp), base_url="http://localhost")
    assert client.post("/detect", content=b" " * (server.MAX_BODY_BYTES + 1)).status_code == 413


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
    with pytest.raises(InputError, match="no detector"):
        server.create_app(spacy.blank("en"))


def test_the_page_shows_a_pasted_texts_spans(url, nlp, page):
    text = f"{TEXTS[0]}\n<b>Wake up</b>"
    page.goto(url)
    page.fill("#text", text)
    page.click("#send")
    expect(page.locator(".paragraph")).to_have_text(text.splitlines(), timeout=60_000)
    techniques = sorted(span.technique for span in doc_spans(nlp(text)))
    assert sorted(page.locator(".tag bdi").all_text_contents()) == techniques

    page.locator("#text").evaluate("(box, n) => { box.value = 'a '.repeat(n) }", 100_001)
    page.click("#send")
    expect(page.locator("#error")).to_contain_text("too long")
    expect(page.locator("#result")).to_be_hidden()


def test_the_api_docs_work_offline_and_state_the_limits(url, page):
    page.goto(f"{url}/docs")
    expect(page.locator(".opblock-summary-path")).to_have_text("/detect", timeout=60_000)
    expect(page.locator(".info")).to_contain_text(server.LIMITS)
