"""The example's source of evidence scores, explains and is fitted, as an installed package."""

import json
import os
import tomllib
from pathlib import Path

import pytest

from world import DNA, HEADER, KINASE, ONTOLOGY, hit, near, protein

EXAMPLE = Path(__file__).parents[2] / "examples/shared_words"


@pytest.fixture
def credo(cli, write, tmp_path):
    """The command, in a Python that finds the example's module and its entry point."""
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]
    ((group, points),) = project["entry-points"].items()
    write("site/words-1.dist-info/METADATA", "Name: words", "Version: 1")
    write("site/words-1.dist-info/entry_points.txt", f"[{group}]", *map(" = ".join, points.items()))
    cli.environment["PYTHONPATH"] = os.pathsep.join(map(str, (tmp_path / "site", EXAMPLE)))
    return cli


def test_it_competes_with_the_homologs_and_is_explained(db, credo, write):
    db.apply_profile(Path(__file__).parents[1] / "plain.toml")
    db.load(
        write("go.obo", *ONTOLOGY),
        write("p.faa", ">P00001", protein(1), ">P00002", protein(2)),
        write("t.tsv", HEADER, ("P00001", DNA), ("P00002", KINASE)),
    )
    # 13 residues are 8 words, whose odds are (8 / 4) ** 2. A hit of 40 bits has odds of 1.
    write("q.faa", ">q", "W" * 100 + protein(1)[20:33] + "W" * 10)
    write("hits.tsv", hit("q", "P00002", 40))
    rows = json.loads(credo("annotate", "q.faa", "--hits", "hits.tsv", "--json").stdout)
    answers = {row["id"]: row for row in rows}
    assert (answers[DNA]["score"], answers[KINASE]["score"]) == (near(4 / 6), near(1 / 6))
    assert answers[DNA]["evidence"] == f"UniProtKB:P00001 (8 shared words) > {DNA}"
    assert answers[DNA]["basis"] == "predicted"
    (path,) = json.loads(credo("explain", "q", DNA, "--json").stdout)["paths"]
    assert (path["link"], path["qr"], path["sources"]) == ("SHARES_WORDS", near(0.8), ["words"])
    without = credo("explain", "q", KINASE, "--without", "words", "--json")
    assert json.loads(without.stdout)["score"] == near(0.5)


def test_its_scale_is_fitted(db, credo, write, tmp_path):
    """Every query shares three words with a protein that has its function, and has no good hit."""
    ids, terms = [f"P{n:05}" for n in range(60)], (DNA, KINASE)
    db.load(
        write("go.obo", *ONTOLOGY),
        write("p.faa", *(f">{id}\n{protein(id)}" for id in ids)),
        write("t.tsv", HEADER, *((id, terms[n % 2]) for n, id in enumerate(ids))),
    )
    write("q.faa", *(f">q{id}\n{protein(n, 100)}{protein(id)[:8]}" for n, id in enumerate(ids)))
    write("hits.tsv", hit(f"q{ids[0]}", ids[0], 10))
    write("truth.tsv", HEADER, *((f"q{id}", terms[n % 2]) for n, id in enumerate(ids)))
    credo("annotate", "q.faa", "--hits", "hits.tsv")
    credo("trust", "fit", "--truth", "truth.tsv", "-o", "fitted.toml")
    fitted = tomllib.loads((tmp_path / "fitted.toml").read_text())
    assert fitted["scales"]["words"]["half"] < 3


def test_installing_it_puts_rankings_out_of_date(db, credo, write):
    db.load(
        write("go.obo", *ONTOLOGY),
        write("p.faa", ">P00001", protein(1), ">P00002", protein(2)),
        write("t.tsv", HEADER, ("P00001", DNA)),
    )
    query = write("q.faa", ">q", "W" * 100 + protein(1)[20:33])
    (ranking,) = db.annotate(query, hits=write("hits.tsv", hit("q", "P00002", 40)))
    assert ranking.current and not ranking.best("molecular_function")
    assert "out of date" in credo("rank", "q").stderr
    assert DNA in credo("score", "--outdated").stdout
    assert "out of date" not in credo("rank", "q").stderr
    assert not db.rank("q").current
