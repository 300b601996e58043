"""What a released Credo has stored opens whole. The files in `formats` are never made anew.

Both hold one graph: `1.dump` as Neo4j's own archive, and `1-blocks.dump` as nodes and links.
"""

import json
from pathlib import Path

import pytest

import credo
from world import DNA, HEADER, KINASE, A, scores

DUMPS = sorted(Path(__file__).with_name("formats").glob("*.dump"))


def told(db):
    """What users are told of a graph, in the form of the JSON file of its format."""
    return {
        "profile": [db.profile().name],
        "datasets": [[each["name"], each["sha256"]] for each in db.datasets()],
        "jobs": [[job.id, job.state, job.seeds] for job in db.jobs()],
        "answers": [
            [ranking.seed, a.kind, a.id, a.rank, a.score, a.evidence]
            for ranking in db.rankings()
            for a in ranking.answers
        ],
        "verdicts": [
            [v.decision, v.record, v.who, v.why, bool(v.withdrawn)]
            for v in db.verdicts(withdrawn=True)
        ],
        "tokens": [[token.name, token.role] for token in db.tokens()],
        "changes": [[c.seed, c.id, c.change] for c in db.diff(batch="genome.faa").changes],
        "notes": [
            [row["note"]]
            for row in db.cypher("MATCH (n:Protein) WHERE n.note > '' RETURN n.note AS note")
        ],
    }


@pytest.mark.parametrize("dump", DUMPS, ids=lambda path: path.stem)
def test_a_dump_opens_whole_and_works(dump, tmp_path, write):
    with credo.connect(tmp_path) as db:
        try:
            brought = db.restore(dump)
            expected = json.loads(dump.with_name(f"{dump.stem.partition('-')[0]}.json").read_text())
            assert all(expected.values()) and told(db) == expected
            assert brought == db.tokens()

            assert db.score_pending() == 1 and DNA in scores(db.rank("waiting"))
            db.load(write("more.tsv", HEADER, (A, DNA)))
            (ranking,) = db.score("G_1")
            assert scores(ranking)[DNA] > 0.8 and KINASE not in scores(ranking)
        finally:
            db.server.stop()
