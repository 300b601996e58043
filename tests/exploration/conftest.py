import pytest

from exploration.genes import load_genes


@pytest.fixture
def genes(db, write):
    load_genes(db, write)
    return db
