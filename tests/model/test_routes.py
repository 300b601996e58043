import pytest

from credo.model import standard_schema
from credo.model.routes import Routes


def allows(routes, path):
    state = Routes.START
    for step in path.split():
        if step not in routes.moves[state]:
            return False
        state = routes.moves[state][step]
    return True


@pytest.mark.parametrize(
    ("path", "allowed"),
    [
        ("SIMILAR_TO HAS_FUNCTION IS_A PART_OF IS_A", True),
        ("HAS_DOMAIN HAS_FUNCTION", True),
        ("MATCHES <ENCODES", True),
        ("IN_COG IN_CATEGORY", True),
        ("SIMILAR_TO SIMILAR_TO", False),
        ("SIMILAR_TO HAS_FUNCTION <IS_A", False),
        ("SIMILAR_TO HAS_FUNCTION <HAS_FUNCTION", False),
        ("SIMILAR_TO LACKS_FUNCTION", False),
        ("SIMILAR_TO INTERACTS_WITH", False),
    ],
)
def test_evidence_flows_to_homologs_and_up_but_never_back(path, allowed):
    assert allows(standard_schema().routes["sequence"], path) is allowed


def test_a_leg_without_a_mark_must_be_taken_once():
    routes = Routes(["A B* C? D"])
    assert allows(routes, "A D") and allows(routes, "A B B C D")
    assert not any(allows(routes, path) for path in ("B", "A A", "A C C", "A C B"))
