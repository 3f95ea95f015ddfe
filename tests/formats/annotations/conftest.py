import json
from collections import Counter

import pytest

from spacy_propaganda.formats.annotations.reading import read_annotations


@pytest.fixture
def read(tmp_path):
    """Gives the records and the notes for these JSON records."""

    def read(*rows, **options):
        path, notes = tmp_path / "export.json", Counter()
        path.write_text(json.dumps(rows))
        return read_annotations(path, notes=notes, **options), +notes

    return read
