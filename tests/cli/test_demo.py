"""A newcomer's first minutes: the demo, its graph in Cypher, and the manual's examples."""

import csv
import gzip
import json
import os
import re
import shlex
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import pytest

import credo

RANKING = """
MATCH (:Ranking {seed: 'p53_mouse', current: true})-[r:RANKS {kind: 'molecular_function', specific: true}]->(t)
RETURN t.id, t.name, r.score ORDER BY r.rank, t.id LIMIT 10
"""  # noqa: E501


@pytest.fixture(scope="module")
def demo(tmp_path_factory, command_in):
    folder = tmp_path_factory.mktemp("newcomer") / "démo folder"
    run = command_in(folder)
    try:
        # The demo must use neither of these.
        elsewhere = {"NEO4J_URI": "nonsense", "CREDO_HOME": str(folder.parent / "other")}
        run.printed = command_in(folder.parent)("demo", folder.name, **elsewhere).stdout
        yield run
    finally:
        run("db", "stop")


def test_the_samples_are_small_and_hold_no_query():
    samples = {
        path.name: path.read_bytes() for path in files("credo_cli").joinpath("samples").iterdir()
    }
    assert sum(map(len, samples.values())) < 3_000_000
    reference = b"".join(
        gzip.decompress(data) for name, data in samples.items() if ".faa.gz" in name
    )
    assert not any(sequence in reference for sequence in samples["queries.faa"].split(b"\n")[1::2])


def test_it_says_what_a_biologist_would(demo):
    rows = json.loads(demo("rank", "--json").stdout)
    first = {(row["seed"], row["name"]) for row in rows if row["rank"] == 1}
    assert {
        ("p53_mouse", "positive regulation of transcription by RNA polymerase II"),
        ("Brca1_mouse", "ubiquitin-protein transferase activity"),
        ("gyrB_Synechocystis", "DNA gyrase subunit B"),
        ("gyrB_Synechocystis", "DNA gyrase/topoisomerase IV, subunit B"),
        ("glnA_Synechocystis", "glutamate-ammonia ligase activity"),
    } <= first
    assert ("Brca1_mouse", "BRCA1-BARD1 complex") in {(row["seed"], row["name"]) for row in rows}
    assert not {"binding", "protein binding", "cellular process"} & {row["name"] for row in rows}
    assert "$ credo annotate queries.faa" in demo.printed and "COG:COG0187" in demo.printed


def test_cypher_returns_what_the_command_printed(demo):
    printed = csv.DictReader(demo("rank", "p53_mouse").stdout.splitlines(), delimiter="\t")
    expected = [
        (r["id"], r["name"], float(r["score"]))
        for r in printed
        if r["kind"] == "molecular_function"
    ]
    rows = json.loads(demo("cypher", RANKING, "--json").stdout)
    assert len(rows) == 10
    assert [tuple(row.values()) for row in rows] == expected[:10]


def examples(language):
    pages = sorted(Path(__file__).parents[2].glob("docs/*.md"))
    fence = re.compile(rf"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return [pytest.param(code, id=p.stem) for p in pages for code in fence.findall(p.read_text())]


def commands_in(text):
    lines = (shlex.split(line, comments=True) for line in text.replace("&&", "\n").splitlines())
    return [words[1:] for words in lines if words[:1] == ["credo"]]


@pytest.mark.parametrize("query", [p for p in examples("cypher") if p.id == "graph"])
def test_the_manuals_queries_find_something(demo, query):
    with credo.connect(demo.folder) as db:
        assert db.cypher(query)


def test_the_librarys_queries_find_something_and_are_in_the_manual(demo):
    manual = (Path(__file__).parents[2] / "docs/curating.md").read_text()
    with credo.connect(demo.folder) as db:
        empty = {q.name for q in db.library() if not db.cypher(q.name, **q.examples)}
        assert len(db.library()) >= 12
        assert all(f"| `{named.name}` |" in manual for named in db.library())
    # The samples have no denial and no vectors, and every query has a function.
    assert empty == {"conflicts", "neighbours", "unannotated"}


@pytest.mark.parametrize("script", examples("sh demo"))
def test_the_manuals_commands_work(demo, script):
    assert [demo(*command) for command in commands_in(script)]


def test_the_tutorials_verdicts_are_in_its_export(demo):
    """This follows the manual's commands, which it runs again if it is run alone."""
    if not (demo.folder / "predictions.gaf").exists():
        test_the_manuals_commands_work(
            demo, next(p for p in examples("sh demo") if p.id == "curating").values[0]
        )
    rows = [line.split("\t") for line in (demo.folder / "predictions.gaf").read_text().splitlines()]
    terms = {row[4] for row in rows if row[1:2] == ["p53_mouse"]}
    assert "GO:0002039" in terms and "GO:0005507" not in terms


@pytest.mark.parametrize("code", examples("python demo"))
def test_the_manuals_python_works(demo, code, monkeypatch, capsys):
    monkeypatch.chdir(demo.folder)
    exec(code, {})
    assert "glnA_Synechocystis glutamate-ammonia ligase activity" in capsys.readouterr().out


def test_the_genomes_tutorial_runs_as_it_is_printed(demo, program):
    script = "".join(example.values[0] for example in examples("sh tutorial"))
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script],
        cwd=demo.folder,
        env=os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    with (demo.folder / "results/genome.tsv").open() as table:
        names = [row["product"] for row in csv.DictReader(table, delimiter="\t")]
    assert len(names) == 132 and 0 < names.count("hypothetical protein") < 50
    subprocess.run([program("gt"), "gff3validator", demo.folder / "annotated.gff"], check=True)
    assert (demo.folder / "annotated.gff").read_text().count(";credo_product=") == 132
    assert "my own name" in (demo.folder / "results/genome.html").read_text()
    assert re.search(r"\tlost\tGO:0005524\tATP binding\t.*no longer supported by Ref", done.stdout)
    assert "ecoli-terms.tsv.gz was replaced" in done.stderr


def test_what_it_suggests_next_works(demo):
    commands = commands_in(demo.printed.split("try next:")[1])
    printed = "".join(demo(*command).stdout for command in commands)
    assert "Pfam:PF00533" in printed and "double-strand break repair" in printed
    assert "stopped" in demo("db", "status").stdout
