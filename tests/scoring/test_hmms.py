import pyhmmer
import pytest

from credo import InputError
from world import DNA, FUNCTION, ONTOLOGY, mutant, protein, scores

AMINO = pyhmmer.easel.Alphabet.amino()


def model(name, accession, sequence, gathering=None, alphabet=AMINO):
    seed = pyhmmer.easel.TextSequence(name=name, sequence=sequence).digitize(alphabet)
    hmm, _, _ = pyhmmer.plan7.Builder(alphabet).build(seed, pyhmmer.plan7.Background(alphabet))
    hmm.accession, hmm.description = accession, f"The {name} domain"
    if gathering:
        hmm.cutoffs.gathering = (gathering, gathering)
    return hmm


@pytest.fixture
def save(tmp_path):
    def library(*models):
        with (tmp_path / "families.hmm").open("wb") as file:
            for hmm in models:
                hmm.write(file)
        return tmp_path / "families.hmm"

    return library


def test_queries_are_scanned_at_each_familys_threshold(db, write, save):
    one, two, three = (protein(number, 80) for number in (1, 2, 3))
    library = save(
        model("P53", "PF00870.21", one, 25),
        model("Strict", "PF00001.1", two, 900),
        model("Mine", None, three),
    )
    terms = write(
        "pfam2go", "!version date: 2024/01/01", f"Pfam:PF00870 P53 > GO:DNA binding ; {DNA}"
    )
    db.load(library, write("go.obo", *ONTOLOGY), terms)
    queries = write("q.faa", ">q", mutant(one + two + three), ">r", protein(4))
    found, nothing = db.annotate(queries)
    assert {a.id: a.name for a in found.best("domain")} == {
        "Pfam:PF00870": "The P53 domain",
        "local:Mine": "The Mine domain",
    }
    assert min(scores(found, "domain").values()) > 0.98
    assert [answer.id for answer in found.best(FUNCTION)] == [DNA]
    assert nothing.note == "no hits"
    (row,) = db.cypher("MATCH (:Seed)-[l]->(d {id: 'local:Mine'}) RETURN l, keys(d) AS keys")
    assert 155 < row["l"]["query_start"] < 170 and "hmm" not in row["keys"]
    (alone,) = db.annotate(write("q.faa", ">q", mutant(one + two + three)))
    assert alone == found
    db.unload("families.hmm")
    assert next(db.score()).note == "no hits"


def test_a_broken_library_is_refused(db, save):
    path = save(model("P53", None, protein(1)))
    text = path.read_text()
    for broken, complaint in (
        (text[:-900], "cut short"),
        (text[:-900] + "\n//\n", "line 1: HMMER cannot"),
    ):
        path.write_text(broken)
        with pytest.raises(InputError, match=complaint):
            db.load(path)
    with pytest.raises(InputError, match="nucleotides"):
        db.load(save(model("RNA", None, "ACGTTGCA" * 9, alphabet=pyhmmer.easel.Alphabet.dna())))
