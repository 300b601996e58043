"""Each adapter against the faults of its contract. The faulty replies are all hand-made stubs."""

import socket
import time

import pytest

from credo.model.questions import About, Constraint, Matching, Resembling
from stubs import entry

SEQUENCE = "MKVLAAGIVGLLLAQW"
PROTEIN = About("UniProtKB:P00001", "Protein", frozenset({"HAS_DOMAIN", "HAS_STRUCTURE"}))
#: For each source: a question, and the request that brings its answer.
CASES = {
    "uniprot": (PROTEIN, "accessions"),
    "entrez-gene": (About("NCBIGene:1", "Gene", frozenset()), "esummary"),
    "entrez-protein": (About("RefSeq:NP_000001", "Protein", frozenset()), "efetch"),
    "quickgo": (About("GO:0000001", "GoTerm", frozenset({"IS_A"})), "ancestors"),
    "interpro": (PROTEIN, "entry/all"),
    "pdb": (PROTEIN, "rcsbsearch"),
    "cd-search": (Resembling(SEQUENCE), "dmode=full"),
    "ncbi-blast": (Resembling(SEQUENCE), "CMD=Get"),
    "psi-blast": (Resembling(SEQUENCE), "result/.*/json"),
}
each_source = pytest.mark.parametrize("source", CASES)


@pytest.fixture
def knowing(services):
    services.entries["P00001"] = entry("P00001")
    organism = {"taxid": 9606}
    services.genes["1"] = {"uid": "1", "name": "A", "description": "a", "organism": organism}
    services.proteins["NP_000001"] = (
        "<GBSeq><GBSeq_primary-accession>NP_000001</GBSeq_primary-accession></GBSeq>"
    )
    services.terms["GO:0000001"] = "a term", "biological_process", []
    metadata = {"accession": "PF00001", "name": "A family", "source_database": "pfam"}
    services.domains["P00001"] = [
        {"metadata": metadata, "proteins": [{"entry_protein_locations": None}]}
    ]
    services.structures["1ABC"] = "A structure", ["P00001"]
    services.cdd[SEQUENCE] = ["specific\t1\t1\t9\t1e-9\t50\tpfam00001\tA\t - \t - "]
    services.homologs[SEQUENCE] = [("P00001", 20, 12, 50, 1)]
    return services


def assert_failed(db, asking, source, words):
    question = CASES[source][0]
    assert not asking.ask([question])
    assert words in asking.failures[source]
    assert asking.unanswered == {question: {source}}
    assert db.datasets() == [], "a failure is not stored as an empty answer"


@each_source
def test_an_empty_answer_is_kept_and_is_no_failure(source, db, live, services, monkeypatch):
    asking = live(source)
    assert not asking.ask([CASES[source][0]])
    assert (asking.failures, asking.unanswered) == ({}, {})
    assert [(d["records"], d["links"]) for d in db.datasets()] == [(0, 0)]
    services.requests.clear()
    monkeypatch.setenv("CREDO_LIVE_CACHE", services.environment["CREDO_LIVE_CACHE"] + "-2")
    assert not live(source).ask([CASES[source][0]])
    assert not services.requests


@each_source
def test_throttling_passes(source, live, knowing):
    question, request = CASES[source]
    knowing.on(request, (429, {"Retry-After": "1"}, '{"error":"API rate limit exceeded"}'), 503)
    asking = live(source)
    assert asking.ask([question])
    assert asking.failures == {}
    assert len(knowing.asked(request)) >= 3


@each_source
def test_a_malformed_reply_is_a_failure_that_is_not_remembered(source, db, live, knowing):
    def cut_short(asked):
        while "WAITING" in str(answer := knowing.usual(asked)):
            pass
        whole = answer[2] if isinstance(answer, tuple) else answer
        return str(whole).replace("'", '"')[:-15]

    question, request = CASES[source]
    page = "<!DOCTYPE html><html><body>We are sorry</body></html>"
    for bad in (page, cut_short, (200, {}, ""), {"unexpected": 1}):
        knowing.on(request, *[bad] * 4)
        assert_failed(db, live(source), source, "web page" if bad is page else "cannot be read")
    assert live(source).ask([question])


@each_source
def test_silence_is_a_failure(source, db, live, knowing, monkeypatch):
    monkeypatch.setenv("CREDO_LIVE_TIMEOUT", "0.5")
    knowing.on(CASES[source][1], lambda asked: time.sleep(1) or 500, always=True)
    assert_failed(db, live(source), source, "did not answer in time")


def test_without_a_network_each_provider_is_given_up_at_once(db, live, monkeypatch, notes):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("CREDO_LIVE_URL", f"http://127.0.0.1:{closed.getsockname()[1]}")
        asking = live()
        assert not asking.ask([question for question, _ in CASES.values()])
        assert set(asking.failures) == set(CASES)
        assert all(reason.endswith("cannot be reached") for reason in asking.failures.values())
        spent, later = asking.requests, About("UniProtKB:P00002", "Protein", frozenset())
        asking.ask([later])
    assert (asking.requests, asking.unanswered[later]) == (spent, {"uniprot"})
    assert sum(note.startswith("The source") for note in notes) == len(CASES)


def test_one_failure_stops_no_other_source_and_is_not_asked_again(db, live, knowing):
    knowing.on("interpro/api", (404, {}, {"Error": "an internal fault"}), always=True)
    asking = live()
    assert asking.ask([PROTEIN])
    assert asking.failures == {"interpro": "it answers 404"}
    assert [dataset["name"] for dataset in db.datasets()] == ["live:pdb", "live:uniprot"]
    knowing.requests.clear()
    assert not asking.ask([PROTEIN])
    assert (asking.unanswered, knowing.requests) == ({PROTEIN: {"interpro"}}, [])


def test_a_first_round_is_kept_when_the_second_fails(db, live, knowing):
    knowing.on("previousjobid", 400)
    asking = live("psi-blast")
    assert asking.ask([Resembling(SEQUENCE)])
    assert asking.unanswered == {Resembling(SEQUENCE): {"psi-blast"}}
    assert [dataset["links"] for dataset in db.datasets()] == [1]


def test_entrez_faults_that_come_with_200(db, live, knowing):
    question = Matching("Gene", (Constraint("symbol", "A"),))
    down = {"esearchresult": {"ERROR": "Search Backend failed"}}
    knowing.on("esearch", {"error": "API rate limit exceeded", "api-key": "192.0.2.1"}, down)
    assert live("entrez-gene").ask([question])
    knowing.on("esearch", down, always=True)
    asking = live("entrez-gene")
    asking.ask([Matching("Gene", (Constraint("symbol", "B"),))])
    assert asking.failures == {"entrez-gene": "it says 'Search Backend failed'"}


def test_a_refusal_gives_its_reason_and_is_not_repeated(db, live, knowing):
    knowing.on("accessions", (400, {}, {"messages": ["Invalid fields parameter"]}))
    assert_failed(db, live("uniprot"), "uniprot", "400: 'Invalid fields parameter'")
    assert len(knowing.requests) == 1


def test_a_value_that_cannot_be_stored_fails_its_source_alone(db, live, knowing):
    knowing.entries["P00001"] = entry("P00001", name={"nested": "name"})
    asking = live("uniprot", "pdb")
    assert asking.ask([PROTEIN])
    assert asking.unanswered == {PROTEIN: {"uniprot"}}
    assert [dataset["name"] for dataset in db.datasets()] == ["live:pdb"]


@pytest.mark.parametrize(
    ("source", "reply"),
    [
        ("entrez-gene", {"error": "Backend failed", "result": {"uids": []}}),
        ("entrez-protein", "<GBSet><Error>Timeout</Error></GBSet>"),
    ],
)
def test_an_error_inside_an_empty_answer_is_a_failure(db, live, knowing, source, reply):
    knowing.on(CASES[source][1], reply, always=True)
    assert_failed(db, live(source), source, "it says")
