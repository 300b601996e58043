"""What a limit on hits, or a quick search, must not lose."""

from world import DNA, HEADER, ONTOLOGY, mutant, protein, scores


def test_a_large_family_hides_no_second_domain_with_or_without_clusters(db, write, program):
    program("diamond")
    large, small = protein("large", 300), protein("small", 100)
    family = (f">L{n}\n{mutant(large + protein(n, 3), 0.35)}" for n in range(110))
    db.load(
        write("go.obo", *ONTOLOGY),
        write("p.faa", *family, f">head\n{small}AAAA", f">member\n{mutant(small, 0.03)}"),
        write("terms.tsv", HEADER, ("member", DNA)),
    )
    query = write("q.faa", f">q\n{large}{small}")
    assert scores(next(db.annotate(query, engine="diamond")))[DNA] > 0.8
    db.cluster(identity=90)
    assert scores(next(db.score()))[DNA] > 0.8
