import pytest

from genome.genome import annotate, load_reference


@pytest.fixture
def genome(db, write):
    load_reference(db, write)
    annotate(db, write)
    return db
