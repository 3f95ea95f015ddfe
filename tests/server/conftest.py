import socket
import threading

import pytest
import uvicorn

from spacy_propaganda.server.app import create_app


@pytest.fixture(scope="module")
def url(nlp):
    running = uvicorn.Server(uvicorn.Config(create_app(nlp), log_level="warning"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        running.should_exit = True
        thread.join()
