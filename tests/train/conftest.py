import shutil

import pytest

from tests.train.tiny import tiny


@pytest.fixture(scope="session")
def trained(tmp_path_factory):
    """The folder of a finished training, to be left as it is."""
    from pokegym.train import trainer

    folder = tmp_path_factory.mktemp("trained")
    trainer.train(tiny(), folder)
    return folder


@pytest.fixture
def copied(trained, tmp_path):
    return shutil.copytree(trained, tmp_path / "a copy", copy_function=shutil.copyfile)
