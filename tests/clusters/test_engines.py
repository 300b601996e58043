"""Each engine's search of a part of the reference."""

import numpy as np
import pytest

from clusters.families import family, relative
from credo import CredoError
from credo.clusters.comparing import by_program
from credo.clusters.partition import Partition
from credo.clusters.search import ClusteredSearch
from credo.clusters.sequences import Sequences
from credo.model import TextFile
from credo.model.progress import silent
from credo.pipeline.queries import read_queries
from credo.plugins import adapters, find_clusterer, find_engine
from world import protein

PROGRAMS = {"diamond": "diamond", "mmseqs": "mmseqs", "blast": "blastp", "phmmer": None}


@pytest.mark.parametrize("name", PROGRAMS)
def test_members_get_the_figures_that_the_full_search_gives(name, program, tmp_path):
    if PROGRAMS[name]:
        program(PROGRAMS[name])
    proteins = family("a", 0.1, 0.3) | {f"x{n}": protein(n, 400) for n in range(100)}
    Sequences.save(proteins.items(), tmp_path)
    sequences, (_, engine) = Sequences(tmp_path), find_engine(name)
    partition = Partition.unclustered(len(sequences))
    partition.representative[1:3], partition.rank[1:3], partition.covered[1:3] = 0, (1, 2), True
    query = relative(proteins["a1"], 0.2, gaps=2)
    search = ClusteredSearch(sequences, partition, by_program(engine, sequences, 1), silent)
    hits = search.follow({0: query}, search.leads({0: query}, 1e-3), 1e-3)

    (tmp_path / "index").mkdir()
    (tmp_path / "q.faa").write_text(f">0\n{query}\n")
    engine.index(sequences.fasta, tmp_path / "index", threads=1)
    full = list(engine.search(tmp_path / "q.faa", tmp_path / "index", threads=1))
    assert hits["target"].tolist() == [hit.target for hit in full] == [1, 0, 2]
    for column in full[0].attributes:
        expected = [hit.attributes[column] for hit in full]
        # An e-value has three digits, and the spacers that lead DIAMOND's index may tip the last.
        tolerance = 0.01 if (name, column) == ("diamond", "evalue") else 0.002
        assert hits[column].tolist() == pytest.approx(expected, rel=tolerance, abs=0)
    assert hits["gaps"].min() >= 1 and hits["mismatches"].min() > 30


def test_diamonds_hits_do_not_depend_on_their_neighbours_in_the_files(shared, program, tmp_path):
    """Real proteins are needed: this once went wrong for one pair in a thousand."""
    program("diamond")
    file = TextFile(shared / "benchmarks/human/reference.faa.gz")
    proteins = [query[:2] for query in read_queries(file, silent) if len(query.sequence) < 500]
    Sequences.save(proteins, tmp_path)
    sequences, (_, engine) = Sequences(tmp_path), find_engine("diamond")
    compare = by_program(engine, sequences, 2)
    search = ClusteredSearch(sequences, Partition.unclustered(len(sequences)), compare, silent)
    queries, targets = {n: sequences[n] for n in range(0, 8000, 8)}, np.arange(len(sequences))
    together = search._compare("", queries, targets, 1e-3, quick=True)
    fewer = {n: sequence for n, sequence in queries.items() if n % 16}
    apart = search._compare("", fewer, targets[::2], 1e-3, quick=True)
    expected = together[(together["query"] % 16 > 0) & (together["target"] % 2 == 0)]
    assert len(apart) > 2000
    assert apart.tolist() == expected.tolist()


def test_diamond_indexes_a_reference_that_begins_like_dna(program, write, tmp_path):
    program("diamond")
    _, engine = find_engine("diamond")
    (folder := tmp_path / "index").mkdir()
    engine.index(write("r.faa", ">0", "GATTACA" * 3, ">1", protein(1)), folder, threads=1)
    hits = engine.search(write("q.faa", ">0", protein(1)), folder, threads=1)
    assert [hit.target for hit in hits] == [1]


def test_a_diamond_too_old_to_cluster_is_passed_over(write, monkeypatch):
    write("bin/diamond", "#!/bin/sh", "echo diamond version 2.0.15").chmod(0o755)
    (mmseqs := write("bin/mmseqs", "#!/bin/sh")).chmod(0o755)
    monkeypatch.setenv("PATH", str(mmseqs.parent))
    assert adapters("credo.clusterers")["diamond"].version() is None
    assert find_engine("diamond")[0] == "diamond"
    with pytest.raises(CredoError, match=r"diamond 2\.1\.2 or later"):
        find_clusterer("diamond")
