"""What Credo's own search finds, with no database."""

import random
from importlib.resources import files
from itertools import count

import pytest

from clusters.families import RESIDUES, relative
from credo.model import TextFile
from credo.model.progress import silent
from credo.pipeline.queries import read_queries
from credo.plugins import find_engine
from world import protein


@pytest.fixture
def opened(write, tmp_path):
    """Open an index of each list of sequences, as one reference."""
    (_, engine), numbers = find_engine(None), count()

    def index(*parts):
        folders = [tmp_path / f"index-{next(numbers)}" for _ in parts]
        for folder, sequences in zip(folders, parts, strict=True):
            folder.mkdir()
            fasta = write("r.faa", *(f">{n}\n{each}" for n, each in enumerate(sequences)))
            engine.index(fasta, folder, threads=2)
        return engine.open(folders)

    return index


def hits(searcher, query, **options):
    (rows,) = searcher.search([query], threads=1, **options)
    return rows


def test_a_hit_has_blasts_columns(opened):
    target = protein("a", 200)
    query = "W" * 10 + target[20:90] + target[95:150].replace(target[120], "X")
    ((number, identity, *counts, evalue, bits),) = hits(opened([protein("b"), target]), query)
    changed = query.count("X")
    assert (number, counts) == (1, [130, changed, 1, 11, 135, 21, 150])
    assert identity == round(100 * (125 - changed) / 130, 1) and evalue < 1e-60 and bits > 200


def test_hits_depend_on_neither_other_queries_nor_how_the_reference_is_divided(opened):
    heads = [protein(name, 250) for name in "abc"]
    proteins = [relative(head, n / 60, n, gaps=n % 4) for head in heads for n in range(30)]
    whole, divided = opened(proteins), opened(proteins[:10], proteins[10:11], proteins[11:])
    together = list(whole.search(heads * 40, threads=2))
    assert together == [hits(divided, head) for head in heads] * 40
    assert [len(rows) for rows in together[:3]] == [30] * 3


def test_a_large_family_hides_neither_its_best_nor_another_domain(opened):
    common, rare = protein("common", 200), protein("rare", 90)
    family = [relative(common, 0.05 + n / 2_000, n) for n in range(600)]
    searcher = opened([*family, relative(rare, 0.5)])
    best, every = hits(searcher, common + rare), hits(searcher, common + rare, every_hit_to=1e-3)
    assert len(best) < 200 and len(every) == 601
    assert best[:50] == every[:50] and best[-1][0] == 600


def test_every_copy_of_a_sequence_is_a_hit(opened):
    searcher = opened([protein(1), protein(2), protein(1)], [protein(1)])
    assert [row[0] for row in hits(searcher, relative(protein(1), 0.3))] == [0, 2, 3]


@pytest.mark.parametrize("query", ["M", "MKV", "X" * 80, "A" * 500, "MBZJOU" * 9])
def test_what_is_hardly_a_protein_has_no_hits(query, opened):
    assert hits(opened([protein(1), "A" * 300, "M", "X" * 99]), query) == []


def test_composition_alone_makes_no_hit_and_hides_no_domain(opened):
    rng, domain = random.Random(0), protein("domain", 70)

    def biased(letters):
        return "".join(rng.choices(letters + RESIDUES, k=300))

    tastes = ["Q" * 30, "SP" * 15, "EK" * 15, "GA" * 12, "N" * 20, "LIFV" * 6, "CH" * 5]
    proteins = [biased(letters) for letters in tastes for _ in range(20)]
    searcher = opened([*proteins, "Q" * 150 + protein(1, 200) + relative(domain, 0.2)])
    assert [hits(searcher, biased(letters)) for letters in tastes] == [[]] * len(tastes)
    (found,) = hits(searcher, domain + protein(2, 200) + "Q" * 150)
    assert found[0] == len(proteins) and found[6] <= len(domain)


def test_a_protein_that_is_all_repeats_finds_its_near_copy(opened):
    rng = random.Random(0)
    helix = "".join(f"G{rng.choice('PPPAKE')}{rng.choice('PPPARD')}" for _ in range(60))
    assert hits(opened([protein(1), helix]), relative(helix, 0.03))[0][0] == 1


def test_mycoplasmas_groes_is_found_in_the_demos_reference(shared, opened):
    def read(file):
        return list(read_queries(TextFile(file), silent))

    samples = (files("credo_cli") / f"samples/{name}.faa.gz" for name in ("ecoli", "human"))
    reference = [each for sample in samples for each in read(str(sample))]
    queries = read(shared / "corpus/fasta/mycoplasma.faa.gz")
    (groes,) = (q for q in queries if "GroES" in q.description)
    best = hits(opened([each.sequence for each in reference]), groes.sequence)[0]
    assert "GroES" in reference[best[0]].description
