"""Draw the texts that `propaganda train --from` rehearses. All were written for this project."""

import json
import random

from spacy_propaganda.training.rehearsal import TEXTS

from . import sources

# Memes, posts and speeches; news paragraphs; texts without a technique.
COUNTS = {"written-[1-9]": 1000, "written-1[0-2]": 300, "written-1[34]": 500, "plain-*": 200}

if __name__ == "__main__":
    texts = [
        record.text
        for files, count in COUNTS.items()
        for record in random.Random(0).sample(sources.model_labelled(files), count)
    ]
    TEXTS.write_text(json.dumps(texts, indent=0, ensure_ascii=False) + "\n", encoding="utf-8")
