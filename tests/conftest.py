import pytest
from hypothesis import settings

from tests import tiny

pytest_plugins = ["tests.browser"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def backbone(tmp_path_factory):
    """The folder of a tiny, untrained, cased Hugging Face encoder."""
    return tiny.save_backbone(tmp_path_factory.mktemp("backbone"))


@pytest.fixture(scope="session")
def tiny_corpus(tmp_path_factory):
    return tiny.save_corpus(tmp_path_factory.mktemp("corpus") / "tiny.spacy")


@pytest.fixture(scope="session")
def trained(backbone):
    """Gives the pipeline of a system in `tiny.SYSTEMS`, overfitted once. Do not change it."""
    pipelines = {}

    def get(system):
        if system not in pipelines:
            pipelines[system] = tiny.overfit(tiny.build(system, backbone))
        return pipelines[system]

    return get
