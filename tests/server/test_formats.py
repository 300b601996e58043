"""What a released Credo has stored opens whole. The files in `formats` are never made anew."""

import json
from collections import Counter
from pathlib import Path

import pytest

import credo
from world import DNA, HEADER, KINASE, A, scores

DUMPS = sorted(Path(__file__).with_name("formats").glob("*.dump"))


def told(db):
    """What users are told of a graph, in the form of the JSON file beside each dump."""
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


def everything(db):
    nodes = db.cypher("MATCH (n) RETURN labels(n) AS labels, properties(n) AS own")
    links = db.cypher(
        "MATCH (a)-[l]->(b) RETURN properties(a) AS a, type(l), properties(l), properties(b) AS b"
    )
    indexes = db.cypher("SHOW INDEXES YIELD name, type, labelsOrTypes, properties")
    return Counter(json.dumps(row, sort_keys=True, default=str) for row in nodes + links + indexes)


@pytest.mark.parametrize("dump", DUMPS, ids=lambda path: path.stem)
def test_a_dump_opens_whole_works_and_makes_the_round_trip(dump, tmp_path, write):
    with credo.connect(tmp_path) as db:
        try:
            db.restore(dump)
            expected = json.loads(dump.with_suffix(".json").read_text())
            assert all(expected.values()) and told(db) == expected

            assert db.score_pending() == 1 and DNA in scores(db.rank("waiting"))
            db.load(write("more.tsv", HEADER, (A, DNA)))
            (ranking,) = db.score("G_1")
            assert scores(ranking)[DNA] > 0.8 and KINASE not in scores(ranking)

            before = everything(db)
            db.dump(tmp_path / "again.dump")
            db.restore(tmp_path / "again.dump", replace=True)
            assert everything(db) == before
        finally:
            db.server.stop()
