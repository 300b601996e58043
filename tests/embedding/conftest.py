import pytest

from credo.embedding.checkpoints import DEFAULT, find_checkpoint
from credo.model.progress import silent


@pytest.fixture(scope="session")
def checkpoint():
    """The smallest ESM-2, which is downloaded once."""
    return find_checkpoint(DEFAULT, silent, offline=False)
