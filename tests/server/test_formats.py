"""What a released Credo has stored opens whole. The files in `formats` are never made anew.

Format 1 has one graph twice: `1.dump` as Neo4j's own archive, and `1-blocks.dump` as nodes and
links. `2.dump` adds the default profile with its weights, and a rejection that bars the way up.
"""

import json
from pathlib import Path

import pytest

import credo
from credo.store.connection import Connection
from world import DNA, HEADER, KINASE, ONTOLOGY, A, hit, protein, scores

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


def test_a_stored_default_of_format_1_becomes_the_present_one(db, write):
    db.load(write("go.obo", *ONTOLOGY), write("a.tsv", HEADER, (A, DNA)))
    list(db.annotate(write("q.faa", ">q", protein(0)), hits=write("h.tsv", hit("q", A, 400))))
    former = DUMPS[0].with_name("1-default.toml").read_text()
    stored = "MATCH (graph:Credo {id: 'graph'})"
    connection = Connection(db.server.start())
    said = {"format": 1, "profile": former, "frequent_terms": "[[], [], {}]"}
    list(connection.stream(f"{stored} SET graph += $said", {"said": said}))
    connection.close()
    present = credo.Profile.read("default").text
    assert db.profile().text == present and db.explain("q", DNA).score > 0.8
    assert [ranking.seed for ranking in db.score(outdated=True)] == ["q"]
    (row,) = db.cypher(f"{stored} RETURN graph.format AS format, graph.profile AS profile")
    assert (row["format"], row["profile"]) == (2, present)
