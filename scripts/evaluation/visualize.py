"""Write a displaCy page of a pipeline's spans in some held-out news paragraphs."""

from pathlib import Path

import typer
from spacy import displacy

import spacy_propaganda
from spacy_propaganda.techniques import SPANS_KEY

from ..data import sources


def main(model: str, output: Path) -> None:
    openings = [" ".join(article.text.split()[:60]) for article in sources.news(held_out=True)]
    docs = [doc for doc in spacy_propaganda.load(model).pipe(openings) if doc.spans[SPANS_KEY]]
    page = displacy.render(docs, style="span", page=True, options={"spans_key": SPANS_KEY})
    output.write_text(page, encoding="utf-8")
    print(f"Wrote {len(docs)} texts to {output}")


if __name__ == "__main__":
    typer.run(main)
