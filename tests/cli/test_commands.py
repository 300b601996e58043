import csv
import json
import subprocess
import sys

import pytest

from credo.cells import printable, tsv_cell
from world import DNA, HEADER, NUCLEIC, ONTOLOGY, PLAIN, A, hit, near, protein, term

COLUMNS = ["seed", "kind", "rank", "id", "name", "score", "low", "high", "specific", "evidence"]


def table(text):
    return list(csv.DictReader(text.splitlines(), delimiter="\t"))


def test_a_pipe_gets_tsv_with_a_row_for_every_query(db, cli, write):
    db.apply_profile(PLAIN)
    loaded = cli("load", write("go.obo", *ONTOLOGY), write("t.tsv", HEADER, (A, DNA)))
    assert loaded.stdout == "" and "7 GoTerm records" in loaded.stderr
    queries = write("q.faa", ">q", protein(1), ">007", protein(2))
    printed = cli("annotate", queries, "--hits", write("hits.tsv", hit("q", A, 80))).stdout
    rows = table(printed)
    assert list(rows[0])[:10] == COLUMNS
    assert [(row["seed"], row["id"]) for row in rows] == [
        ("q", DNA),
        ("q", f"UniProtKB:{A}"),
        ("007", ""),
    ]
    assert (float(rows[0]["score"]), rows[2]["evidence"]) == (near(8 / 9), "no hits")
    assert cli("score", "-o", "again.tsv").stdout == ""
    assert (cli.folder / "again.tsv").read_text() == printed == cli("rank").stdout
    everything = json.loads(cli("rank", "q", "--all", "--json").stdout)
    assert {row["id"]: row["specific"] for row in everything}[NUCLEIC] is False
    query = "MATCH (s:Seed {name: $name}) RETURN s.length + $more AS n"
    assert json.loads(cli("cypher", query, "-p", "name=007", "-p", "more:=1", "--json").stdout) == [
        {"n": 151}
    ]


def test_names_stay_text_and_are_stored_whole(db, cli, write):
    name, seed = "=cmd|' /C calc'!A0 `x` <script> \x1b[31m\"", "'})//" + "é" * 10_000 + "x" * 10_000
    db.load(write("go.obo", *ONTOLOGY, term("GO:0000001", name + r"\nline")))
    db.load(write("t.tsv", HEADER, ("p" * 20_000, "GO:0000001")))
    hits = write("hits.tsv", hit(seed, "p" * 20_000, 80))
    list(db.annotate(write("q.faa", f">{seed}", protein(1)), hits=hits))
    first = json.loads(cli("rank", seed, "--json").stdout)[0]
    assert (first["seed"], first["name"]) == (seed, name + "\nline")
    assert (
        table(cli("rank", seed).stdout)[0]["name"]
        == "'" + name.replace("\x1b", r"\x1b") + r"\nline"
    )


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("-", "-"),
        ("+1", "'+1"),
        (" @x", "' @x"),
        ("a\tb", r"a\tb"),
        ('"a" b', '"""a"" b"'),
        ("é", "é"),
    ],
)
def test_a_cell_is_never_a_formula_or_two_cells(text, cell):
    assert tsv_cell(text) == cell
    assert printable(text).isprintable()


def test_failures_are_one_line_and_lose_nothing(db, cli, write):
    queries, result = write("q.faa", ">q", protein(1)), write("result.tsv", "earlier")
    assert "no protein sequences" in cli.refusal("annotate", queries, "-o", result)
    assert "would overwrite" in cli.refusal("annotate", queries, "-o", queries)
    assert "Neo4j says: Invalid input" in cli.refusal("cypher", "MATCH (")
    assert "cannot send this" in cli.refusal("cypher", "")
    assert "not UTF-8" in cli.refusal("rank", "caf\udce9")
    assert "trials must be" in cli.refusal("score", "--trials", "0")
    assert result.read_text() == "earlier\n"
    assert sorted(path.name for path in cli.folder.iterdir()) == ["q.faa", "result.tsv"]


def test_a_reader_that_leaves_early_does_not_stop_the_scoring(db, cli, write):
    db.load(write("go.obo", *ONTOLOGY), write("t.tsv", HEADER, (A, DNA)))
    queries = write("q.faa", *(f">q{i}\n{protein(i)}" for i in range(450)))
    hits = write("hits.tsv", *(hit(f"q{i}", A, 80) for i in range(450)))
    with cli.start("annotate", queries, "--hits", hits) as process:
        process.stdout.close()
        assert "Traceback" not in process.stderr.read()
    assert sum(ranking.current for ranking in db.rankings()) == 450


def test_an_interrupt_does_not_wait_for_neo4j(db, cli):
    endless = "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN sum(a % b)"
    with cli.start("cypher", endless) as process:
        while not db.cypher("SHOW TRANSACTIONS WHERE currentQuery = $text", text=endless):
            assert process.poll() is None
        process.terminate()
        assert (process.communicate(), process.returncode) == (("", ""), 130)


def test_nothing_is_made_until_there_is_something_to_load(command_in, tmp_path, write):
    credo = command_in(tmp_path, CREDO_HOME=str(tmp_path / ".credo"))
    assert "no workspace" in credo.refusal("rank")
    assert "web page" in credo.refusal("load", write("go.obo", "<!DOCTYPE html>"))
    assert 'name = "default"' in credo("trust", "show").stdout
    assert not (tmp_path / ".credo").exists()


def test_a_profile_can_be_shown_edited_and_applied(db, cli, write):
    mine = write("mine.toml", cli("trust", "show", "paper").stdout.replace('"paper"', '"mine"'))
    cli("trust", "apply", mine)
    assert cli("trust", "show").stdout == mine.read_text()


def test_a_users_own_server_is_used_through_the_environment(db, command_in, tmp_path, write):
    address = db.server.start()
    own = {"NEO4J_URI": address.uri, "NEO4J_USERNAME": "neo4j", "NEO4J_PASSWORD": address.password}
    credo = command_in(tmp_path, **own)
    assert address.uri in credo("load", write("go.obo", *ONTOLOGY)).stderr
    assert [dataset["name"] for dataset in db.datasets()] == ["go.obo"]
    assert not (tmp_path / ".credo").exists()
    assert "password" in credo.refusal("datasets", NEO4J_PASSWORD="wrong")
    assert "does not manage" in credo.refusal("db", "stop")


def test_help_imports_no_heavy_library():
    check = (
        "import sys, credo_cli.main; print({'neo4j', 'numpy', 'numba', 'rich'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"
