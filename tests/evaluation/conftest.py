import pytest

from evaluation.families import Families


@pytest.fixture
def families(db, write):
    return Families(db, write)
