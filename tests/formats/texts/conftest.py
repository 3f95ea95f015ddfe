from pathlib import Path

import pytest

from spacy_propaganda.formats.texts.sources import BadRecord, ReadOptions, Source

CASES = Path(__file__).parents[2] / "data" / "input"


class Reading(list):
    """Records and bad records, in order."""

    def __init__(self, paths, **options):
        self.notices = []
        self.source = Source(paths, ReadOptions(**options), self.notices.append)
        super().__init__(self.source)
        self.texts = [item.text for item in self if not isinstance(item, BadRecord)]
        self.ids = [item.id for item in self if not isinstance(item, BadRecord)]
        self.bad = [item.message for item in self if isinstance(item, BadRecord)]


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def read(tmp_path, write):
    """Reads a file or folder, or a list of them. Given `content`, it writes the file first."""

    def read(name, content=None, **options):
        if content is not None:
            write(name, content)
        names = name if isinstance(name, list) else [name]
        return Reading([tmp_path / name for name in names], **options)

    return read


@pytest.fixture
def case():
    return lambda name, **options: Reading([CASES / name], **options)
