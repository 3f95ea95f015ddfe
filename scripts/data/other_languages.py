"""What the multilingual recipe reads beside the English mixes."""

import random
from functools import cache

from spacy_propaganda.records import Record

from . import human_labels, mixes, real_labels, real_text
from .repeats import Repeats

INCOMPLETE_TEXTS = {"unlp-2025": 900, "slavic": 3000}
LONGEST_INCOMPLETE = 800  # characters
REMINDERS = 700


def long_stage(seed: int) -> list[Record]:
    """Twice as much English as all the rest, since it has the rare techniques.

    Only English texts get other names: our lists of names are English.
    """
    charged = [passage for passage in mixes.real() if passage.spans]
    english = mixes.revision(seed) + mixes.some_renamed(charged, seed)
    return english + model_labelled() + 2 * human_labelled()


def revision(seed: int) -> list[Record]:
    """Mostly the other languages, with the clean English passages that the long stage lacks."""
    sample = random.Random(seed).sample
    charged = [passage for passage in model_labelled() if passage.spans]
    clean = sample([passage for passage in model_labelled() if not passage.spans], 3000)
    english = sample([passage for passage in mixes.real() if not passage.spans], 1500)
    return english + sample(mixes.revision(seed), 2000) + charged + clean + 2 * human_labelled()


def to_complete() -> list[Record]:
    """Short human-labelled texts that lack spans, or their spans' techniques."""
    chosen = []
    for name, count in INCOMPLETE_TEXTS.items():
        short = [r for r in human_labels.incomplete(name) if len(r.text) <= LONGEST_INCOMPLETE]
        texts = _unlike_scored_texts(short)
        chosen += random.Random(0).sample(texts, len(texts))[:count]
    return chosen


def last_stage(fold: int | None) -> list[Record]:
    reminders = random.Random(0).sample(model_labelled() + human_labelled(), REMINDERS)
    return reminders + mixes.others(fold_texts(), fold)


def fold_texts() -> list[Record]:
    """The human-labelled texts that only the last stage reads, so that they can be folded."""
    return _all_human_labelled()[:: mixes.FOLDS]


def held_out(half: str | None) -> list[Record]:
    """Each passage has one labeller's spans."""
    answers = real_labels.held_out(None, half).values()
    return [p for passages in answers for p in passages if p.extra["language"] != "en"]


def human_labelled() -> list[Record]:
    return mixes.others(_all_human_labelled(), fold=0)


@cache
def _all_human_labelled() -> list[Record]:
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
