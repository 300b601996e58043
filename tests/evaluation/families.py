"""A made-up world of protein families, in which electronic annotations are mostly wrong."""

import random

from world import FUNCTION, HEADER, ROOT, gaf, protein, term

SIZE, MEMBERS, QUERIES = 12, 5, 6
LEAVES = [f"GO:00001{n:02}" for n in range(24)]
BRANCHES = [f"GO:00002{n:02}" for n in range(6)]


def accession(family, member):
    return f"P{family:03}{member:02}"


class Families:
    def __init__(self, db, write):
        rng = random.Random(0)
        self.ontology = write(
            "go.obo",
            "format-version: 1.2\nontology: go",
            term(ROOT, FUNCTION),
            *(term(id, f"branch {id}", f"is_a: {ROOT}") for id in BRANCHES),
            *(term(id, f"leaf {id}", f"is_a: {BRANCHES[n % 6]}") for n, id in enumerate(LEAVES)),
        )
        annotations, domains, hits, own, truth, queries = [], [], [], [], [], []
        for family in range(SIZE):
            shared, mistaken = rng.sample(LEAVES, 3), rng.choice(LEAVES)
            for id in (accession(family, member) for member in range(MEMBERS)):
                annotations += [gaf(id, leaf) for leaf in shared if rng.random() < 0.8]
                annotations += [gaf(id, leaf, "IEA") for leaf in (mistaken, rng.choice(LEAVES))]
                domains += [(id, f"PF{f:05}") for f in {family, rng.randrange(SIZE)}]
            for name in (f"q{family}_{n}" for n in range(QUERIES)):
                queries += [f">{name}", protein(name)]
                truth += [(name, leaf) for leaf in {*rng.sample(shared, 2), rng.choice(shared)}]
                own += [(name, f"PF{family:05}")] * (rng.random() < 0.5)
                for member in rng.sample(range(MEMBERS), rng.randrange(4)):
                    target = accession(
                        family if rng.random() < 0.8 else rng.randrange(SIZE), member
                    )
                    start, bits = rng.choice([1, 80]), rng.uniform(30, 200)
                    spans = start, start + 70, start, start + 70
                    hits.append((name, target, rng.randrange(25, 95), 71, 0, 0, *spans, 1e-9, bits))
        self.annotations = annotations
        mapping = [f"Pfam:PF{f:05} X > GO:a leaf ; {rng.choice(LEAVES)}" for f in range(0, SIZE, 2)]
        db.load(
            self.ontology,
            write("reference.gaf", *annotations),
            write("domains.tsv", ("protein", "domain"), *domains),
            write("pfam2go", *mapping),
            write("twin.faa", f">{accession(0, 0)}", queries[1]),
        )
        self.known = truth
        self.truth = write("truth.tsv", HEADER, *truth)
        files = [write("hits.tsv", *hits), write("own.tsv", ("protein", "domain"), *own)]
        self.rankings = list(db.annotate(write("q.faa", *queries), hits=files, min_score=0.01))
