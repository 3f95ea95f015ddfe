"""A page to paste a text into, and a JSON endpoint for batches."""

import threading
from collections.abc import Sequence
from importlib.metadata import version

from fastapi import FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi_offline import FastAPIOffline
from pydantic import BaseModel, ConfigDict, Field, StrictInt, field_validator
from spacy.language import Language

from ..errors import InputError
from ..formats.docs import doc_spans
from ..pipeline.lookup import result_key
from ..report.legend import colors, pipeline_definitions
from ..report.pages import fill
from ..techniques import DEFINITIONS

MAX_TEXTS = 1_000
MAX_CHARACTERS = 200_000
MAX_BODY_BYTES = 4_000_000  # JSON may spend 12 bytes on a character
LIMITS = (
    f"A request takes at most {MAX_TEXTS:,} texts, {MAX_CHARACTERS:,} characters in all "
    f"and {MAX_BODY_BYTES // 10**6} MB."
)
LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")


class Text(BaseModel):
    # Any length constraint makes pydantic refuse lone surrogates, which spaCy cannot read.
    id: StrictInt | str | None = Field(None, description="By default, the position from 1")
    text: str = Field(min_length=0)

    @field_validator("id")
    @classmethod
    def is_unicode(cls, id: int | str | None) -> int | str | None:
        str(id).encode()
        return id


class Batch(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        json_schema_extra={"examples": [{"texts": ["These corrupt clowns will ruin us all!"]}]},
    )
    texts: list[Text] = Field(description="Strings, or objects with a text and an id")

    @field_validator("texts", mode="before", json_schema_input_type=list[str | Text])
    @classmethod
    def wrap_strings(cls, texts: object) -> object:
        if not isinstance(texts, list):
            return texts
        if len(texts) > MAX_TEXTS:
            raise HTTPException(413, f"{len(texts):,} texts are too many. {LIMITS}")
        return [{"text": text} if isinstance(text, str) else text for text in texts]


class Span(BaseModel):
    start: int = Field(description="In Unicode code points")
    end: int = Field(description="Exclusive")
    technique: str
    text_fragment: str
    score: float | None


class Result(BaseModel):
    id: int | str
    text: str
    labels: list[Span]


def create_app(nlp: Language, *, allowed_hosts: Sequence[str] = LOOPBACK_NAMES) -> FastAPI:
    """`allowed_hosts` keeps other sites from reaching the server by pointing their name at it."""
    app = FastAPIOffline(
        title="Propaganda techniques",
        version=version("spacy-propaganda"),
        description=LIMITS,
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},
        max_body_size=MAX_BODY_BYTES,
    )
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=allowed_hosts)
    # A pipeline's vocabulary is not safe to share between threads, and one call uses every core.
    pipeline_lock = threading.Lock()
    spans_key = _spans_key(nlp)
    definitions = pipeline_definitions(nlp) or DEFINITIONS
    legend = {
        name: {"color": color, "definition": definitions[name]}
        for name, color in colors(definitions).items()
    }
    home = fill("server.html", legend=legend, max_characters=MAX_CHARACTERS)

    @app.get("/", include_in_schema=False)
    async def page() -> HTMLResponse:
        return HTMLResponse(home)

    @app.post("/detect", responses={413: {"description": LIMITS}})
    def detect(batch: Batch) -> list[Result]:
        """Find the techniques in each text. The results keep the order of the texts."""
        texts = [item.text for item in batch.texts]
        if (characters := sum(map(len, texts))) > MAX_CHARACTERS:
            raise HTTPException(413, f"{characters:,} characters are too many. {LIMITS}")
        with pipeline_lock, nlp.memory_zone():  # the zone forgets each request's new words
            found = [doc_spans(doc, spans_key) for doc in nlp.pipe(texts)]
        return [
            Result(
                id=position if item.id is None else item.id,
                text=item.text,
                labels=[
                    Span(**span._asdict(), text_fragment=item.text[span.start : span.end])
                    for span in spans
                ],
            )
            for position, (item, spans) in enumerate(zip(batch.texts, found), 1)
        ]

    @app.exception_handler(RequestValidationError)
    async def explain(request: Request, error: RequestValidationError) -> JSONResponse:
        # FastAPI's own answer repeats the input, and fails if that is not valid Unicode.
        faults = [{key: fault[key] for key in ("loc", "msg", "type")} for fault in error.errors()]
        return JSONResponse({"detail": faults}, 422)

    return app


def _spans_key(nlp: Language) -> str:
    key = result_key(nlp)
    if key not in nlp("A first text.").spans:
        raise InputError(f"The pipeline does not write doc.spans['{key}']: it has no detector.")
    return key
