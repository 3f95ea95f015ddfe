"""A page to paste a text into, and a JSON endpoint for batches."""

import threading
from collections.abc import Sequence

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi_offline import FastAPIOffline
from spacy.language import Language

from ..detection.detector import Detector
from ..detection.origin import package_version
from ..records import Record
from .messages import LIMITS, MAX_BODY_BYTES, Batch, Result, answer
from .page import home_page

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")


def create_app(nlp: Language, *, allowed_hosts: Sequence[str] = LOOPBACK_NAMES) -> FastAPI:
    """`allowed_hosts` keeps other sites from reaching the server by pointing their name at it."""
    app = FastAPIOffline(
        title="Propaganda techniques",
        version=package_version(),
        description=LIMITS,
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},
        max_body_size=MAX_BODY_BYTES,
    )
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=allowed_hosts)
    # A pipeline's vocabulary is not safe to share between threads, and one call uses every core.
    pipeline_lock = threading.Lock()
    detector = Detector(nlp)
    # This refuses a pipeline without a detector, and spares the first request the loading.
    detector.label_chunk([Record(1, "A first text.")])
    home = home_page(nlp)

    @app.get("/", include_in_schema=False)
    async def page() -> HTMLResponse:
        return HTMLResponse(home)

    @app.post("/detect", response_model=list[Result], responses={413: {"description": LIMITS}})
    def detect(batch: Batch) -> JSONResponse:
        """Find the techniques in each text. The results keep the order of the texts."""
        with pipeline_lock, nlp.memory_zone():  # the zone forgets each request's new words
            records = detector.label_chunk(batch.records())
        return JSONResponse([answer(record) for record in records])

    @app.exception_handler(RequestValidationError)
    async def explain(request: Request, error: RequestValidationError) -> JSONResponse:
        # FastAPI's own answer repeats the input, and fails if that is not valid Unicode.
        faults = [{key: fault[key] for key in ("loc", "msg", "type")} for fault in error.errors()]
        return JSONResponse({"detail": faults}, 422)

    return app
