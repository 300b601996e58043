import pytest

from curation.case import annotate, load_case


@pytest.fixture
def case(db, write):
    load_case(db, write)
    annotate(db, write)
    return db
