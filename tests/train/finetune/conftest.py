import pytest

from tests.train.finetune.tiny_model import save_tiny_model


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    """The folder of an untrained language model."""
    return save_tiny_model(tmp_path_factory.mktemp("tiny-model"))
