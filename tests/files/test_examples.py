"""The examples of the docs, run as they are printed."""

import re
import tomllib
from importlib.metadata import entry_points
from pathlib import Path

import pytest

from credo.model import TextFile
from credo_adapters.files.mapping.converters import CONVERTERS
from files.reading import SAMPLES

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples"


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "example"),
    [
        ("mappings.md", "suppliers/deliveries.csv"),
        ("mappings.md", "suppliers/deliveries.toml"),
        ("adapters.md", "gmt_reader/credo_gmt.py"),
    ],
)
def test_the_docs_print_the_files(name, example):
    assert (EXAMPLES / example).read_text("utf-8") in page(name)


def test_the_docs_list_every_format_and_converter():
    assert all(
        f"`{point.name}`" in page("formats.md") for point in entry_points(group="credo.readers")
    )
    assert all(f"`{name}`" in page("mappings.md") for name in CONVERTERS)


def test_a_mapping_serves_as_a_reader():
    code = re.findall(r"```python\n(.*?)```", page("adapters.md"), re.S)[-1]
    module = {"__file__": str(EXAMPLES / "suppliers/readers.py")}
    exec(code, module)
    assert module["deliveries"]().recognises(TextFile(EXAMPLES / "suppliers/deliveries.csv"))
    assert not module["deliveries"]().recognises(TextFile(SAMPLES / "genes.tsv"))


def test_the_suppliers(db):
    folder = EXAMPLES / "suppliers"
    db.load(folder / "deliveries.csv", mapping=folder / "deliveries.toml")
    query, printed = re.search(
        r"```cypher\n(.*?)```\s+```\n(.*?)```", page("mappings.md"), re.S
    ).groups()
    rows = [[str(value) for value in row.values()] for row in db.cypher(query)]
    assert rows == [line.split() for line in printed.splitlines()[1:]]


def test_a_third_partys_reader_is_found_by_its_entry_point(cli, db, tmp_path):
    folder = EXAMPLES / "gmt_reader"
    project = tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))["project"]
    [(name, target)] = project["entry-points"]["credo.readers"].items()
    installed = tmp_path / "credo_gmt-1.0.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: credo-gmt\nVersion: 1.0\n")
    (installed / "entry_points.txt").write_text(f"[credo.readers]\n{name} = {target}\n")
    done = cli("load", folder / "sets.gmt", PYTHONPATH=f"{tmp_path}:{folder}")
    assert "empty sets" in done.stderr
    rows = db.cypher("MATCH (p)-[l:HAS_FUNCTION]->() RETURN p.id AS id, l.qr AS qr ORDER BY id")
    assert rows == [{"id": f"UniProtKB:{a}", "qr": 0.5} for a in ("P04637", "P0A6F5", "P38398")]


def test_all_formats_load_into_one_graph_and_converge(db, write):
    # The q1 of BLAST's samples is a shorter protein than that of the others.
    blast = sorted(SAMPLES.glob("blast-*"))
    db.load(*blast, prefix="short")
    db.load(*sorted(set(SAMPLES.iterdir()).difference(blast)), same_ids=True)
    queries = write("queries.faa", ">mine", "MKWVTFISLLFLFSSAYS")
    hits = write("hits.tsv", ("mine", "NP_000537.3", 90, 18, 1, 0, 1, 18, 1, 18, 1e-90, 300))
    list(db.annotate(queries, hits=hits))
    rows = db.cypher("MATCH (:Ranking {seed: 'mine'})-[:RANKS]->(answer) RETURN answer.id AS id")
    found = {row["id"] for row in rows}
    assert {"UniProtKB:P04637", "GO:0003677", "Pfam:PF00870", "PDB:1TUP", "MONDO:0018875"} <= found
    assert found.isdisjoint({"RefSeq:NP_000537", "OMIM:151623", "GO:0016301"})
