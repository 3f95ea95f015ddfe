import pytest

from spacy_propaganda.export.quantization import quantize
from tests.export.backbones import WINDOW, random_backbone, torch_vectors, window

CASES = [
    ("bert", {"layers": 2}),
    ("xlm-roberta", {"adapter_rank": 2}),
    ("distilbert", {}),
    ("mpnet", {}),
    ("modernbert", {"adapter_rank": 2, "layers": 2}),
]


@pytest.fixture(scope="session", params=CASES, ids=lambda case: case[0])
def export(request):
    """An export, windows of every length, and the vectors that torch gave for them before."""
    family, settings = request.param
    backbone = random_backbone(family, **settings)
    windows = [window(length) for length in range(3, WINDOW + 1)]
    expected = torch_vectors(backbone, windows)
    return quantize(backbone, windows[2:8]), windows, expected
