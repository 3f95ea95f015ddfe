"""What the API takes and gives, and its limits."""

from itertools import chain, count

from fastapi import HTTPException
from pydantic import BaseModel, ConfigDict, Field, StrictInt, field_validator

from ..detection.language import unread_message
from ..formats.semeval import to_fields
from ..records import Record

MAX_TEXTS = 1_000
MAX_CHARACTERS = 200_000
MAX_BODY_BYTES = 4_000_000  # JSON may spend 12 bytes on a character
LIMITS = (
    f"A request takes at most {MAX_TEXTS:,} texts, {MAX_CHARACTERS:,} characters in all "
    f"and {MAX_BODY_BYTES // 10**6} MB."
)


class Text(BaseModel):
    # Any length constraint makes pydantic refuse lone surrogates, which spaCy cannot read.
    id: StrictInt | str | None = Field(
        None, description="By default, the position from 1, as a string that no other id equals"
    )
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

    @field_validator("texts")
    @classmethod
    def is_short_enough(cls, texts: list[Text]) -> list[Text]:
        if (characters := sum(len(item.text) for item in texts)) > MAX_CHARACTERS:
            raise HTTPException(413, f"{characters:,} characters are too many. {LIMITS}")
        return texts

    def records(self) -> list[Record]:
        given = {str(item.id) for item in self.texts}  # in results, 7 and "7" are the same id
        return [
            Record(_default_id(position, given) if item.id is None else item.id, item.text)
            for position, item in enumerate(self.texts, 1)
        ]


def _default_id(position: int, taken: set[str]) -> str:
    candidates = chain([str(position)], (f"{position}-{number}" for number in count(1)))
    return next(id for id in candidates if id not in taken)


def answer(record: Record) -> dict[str, object]:
    """What `detect` writes, and the notice that it would print."""
    fields = to_fields(record)
    if record.unread_language:
        fields["notice"] = unread_message(record.unread_language)
    return fields


# These only describe an answer, for the API's docs.


class Span(BaseModel):
    start: int = Field(description="In Unicode code points")
    end: int = Field(description="Exclusive")
    technique: str
    text_fragment: str
    score: float | None = Field(None, description="From 0 to 1")
    quoted: bool = Field(description="Whether the span lies in a quotation")


class Origin(BaseModel):
    pipeline: str
    package_version: str
    threshold: float | None


class Result(BaseModel):
    id: int | str
    text: str
    labels: list[Span]
    detected_by: Origin
    unread_language: str | None = Field(
        None,
        description="The code of the text's language, only if the pipeline cannot read it. "
        "Such a text is not clean, even if it has no labels",
    )
    label_definitions: dict[str, str] | None = Field(
        None, description="Only if the text has a span with a label of your own: what that means"
    )
    notice: str | None = Field(None, description="With unread_language: what to do about it")
