"""How often texts are taken for ones that a pipeline cannot read, by source and language."""

import random
from collections import defaultdict

import spacy
import typer

from spacy_propaganda.detection.language import unread_languages

from ..data import documents, sources
from ..recipes.runs import save_results

MOST = 10_000  # texts of one source and language
SEED = 0


def main() -> None:
    english, rows = spacy.blank("en"), []
    for (source, language), texts in sorted(_texts().items()):
        texts = random.Random(SEED).sample(texts, min(len(texts), MOST))
        found = unread_languages(texts, english)
        own = spacy.blank("xx", meta={"languages": [language]})
        rows.append(
            {
                "source": source,
                "language": language,
                "texts": len(texts),
                "marked": sum(map(bool, found)) / len(texts),
                "named_right": found.count(language) / len(texts),
                "marked_by_own_pipeline": sum(map(bool, unread_languages(texts, own))) / len(texts),
            }
        )
        print(*(f"{x:.2%}" if isinstance(x, float) else x for x in rows[-1].values()), sep="\t")
    save_results("language", {"seed": SEED, "rows": rows})


def _texts() -> dict[tuple[str, str], list[str]]:
    texts = defaultdict(list, {("memes", "en"): [record.text for record in sources.gold()]})
    for source in ("xlm-t-tweets", "troll-tweets", "ntrex"):
        for document in documents.read(source).values():
            is_by_line = source == "ntrex"
            parts = document.text.splitlines() if is_by_line else [document.text]
            texts[source, document.language] += parts
    return texts


if __name__ == "__main__":
    typer.run(main)
