"""What the multilingual recipe reads beside the English mixes."""

import random
from functools import cache

from spacy_propaganda.records import Record

from . import human_labels, mixes, real_labels, real_text
from .repeats import Repeats


def long_stage() -> list[Record]:
    """No name is changed: our lists of names are English."""
    return human_labelled() + model_labelled()


def reminders(count: int) -> list[Record]:
    """For the last stage: every human-labelled text, and so many of the others."""
    return human_labelled() + random.Random(0).sample(model_labelled(), count)


def held_out(half: str | None) -> list[Record]:
    """Each passage has one labeller's spans."""
    answers = real_labels.held_out(None, half).values()
    return [p for passages in answers for p in passages if p.extra["language"] != "en"]


@cache
def human_labelled() -> list[Record]:
    return _unlike_scored_texts(human_labels.training())


@cache
def model_labelled() -> list[Record]:
    passages = real_labels.training_passages(None)
    # What may not be trained on in English may not be in translation either.
    originals = {record.id for record in passages + mixes.memes_and_written()}
    translated = [t for t in real_labels.translations() if t.extra["original"] in originals]
    return _unlike_scored_texts([p for p in passages if p.extra["language"] != "en"] + translated)


def _unlike_scored_texts(records: list[Record]) -> list[Record]:
    return [
        record
        for record in records
        if record.text not in _scored_repeats()
        and record.text not in real_text.held_out_repeats(record.extra["language"])
    ]


@cache
def _scored_repeats() -> Repeats:
    texts = [record.text for name in human_labels.READERS for record in human_labels.scored(name)]
    parallel = (text for row in real_text.parallel_sentences() for text in row.values())
    return Repeats([*texts, *parallel])
