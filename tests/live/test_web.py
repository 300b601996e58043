"""What the services share: budget, cache, pace, jobs and secrets."""

import gzip
import json
import logging
import os
import time
from itertools import pairwise
from pathlib import Path
from threading import Barrier

import pytest

import credo
from credo.live import Live
from credo.model.questions import About, Resembling
from replay import EMAIL
from stubs import entry

KEY = "0123456789abcdef"
JOBS = {"ncbi-blast": "CMD=Put", "psi-blast": "psiblast/run", "cd-search": "queries="}


def domains(number):
    return About(f"UniProtKB:P{number:05}", "Protein", frozenset({"HAS_DOMAIN"}))


def test_the_budget_goes_to_the_likeliest_and_the_cache_is_free(db, live, services):
    services.entries = {f"P{n:05}": entry(f"P{n:05}") for n in range(5)}
    questions = list(map(domains, range(5)))
    asking = live("uniprot", "interpro", budget=3)
    assert asking.ask(questions)
    assert (asking.requests, len(services.requests), asking.spent) == (3, 3, True)
    assert asking.unanswered == {question: {"interpro"} for question in questions[2:]}
    assert asking.failures == {}
    db.unload("live")
    asking = live("uniprot", budget=0)
    assert asking.ask(questions)
    assert (asking.requests, len(services.requests), asking.spent) == (0, 3, False)


def test_a_damaged_cache_is_asked_past(db, live, services):
    services.entries["P00001"] = entry("P00001")
    live("uniprot").ask([domains(1)])
    db.unload("live")
    (path,) = Path(os.environ["CREDO_LIVE_CACHE"]).glob("*.reply")
    path.write_bytes(path.read_bytes()[:20])
    assert live("uniprot").ask([domains(1)])


def test_sources_are_asked_side_by_side(live, services):
    both = Barrier(2, timeout=10)

    def when_both_have_come(asked):
        both.wait()
        return services.usual(asked)

    services.on("accessions|entry/all", when_both_have_come, when_both_have_come)
    live("uniprot", "interpro").ask([domains(1)])
    assert not both.broken


def test_two_services_share_their_providers_rate_and_obey_retry_after(live, services, monkeypatch):
    monkeypatch.setenv("CREDO_LIVE_PACE", "1")
    services.on("esummary", (429, {"Retry-After": "2"}, ""))
    gene, protein = About("NCBIGene:1", "Gene", frozenset()), About("GI:1", "Protein", frozenset())
    live("entrez-gene", "entrez-protein").ask([gene, protein])
    assert all(later.time - one.time > 0.2 for one, later in pairwise(services.requests))
    refused, repeated = services.asked("esummary")
    assert repeated.time - refused.time >= 2


def test_a_long_retry_after_is_reported_and_not_waited_for(live, services, monkeypatch):
    monkeypatch.setenv("CREDO_LIVE_PACE", "1")
    date = time.strftime("%a, %d %b %Y %H:%M:%S GMT", time.gmtime(time.time() + 605))
    services.on("accessions", (429, {"Retry-After": date}, ""))
    asking = live("uniprot")
    asking.ask([domains(1)])
    assert asking.failures == {"uniprot": "it asks to be left alone for 10 minutes"}


@pytest.mark.parametrize("source", JOBS)
def test_a_submission_is_repeated_only_after_a_plain_refusal(source, live, services):
    services.on(JOBS[source], 429, 502)
    asking = live(source)
    asking.ask([Resembling("MKV")])
    assert (asking.failures, len(services.requests)) == ({source: "it answers 502"}, 2)


def test_a_job_survives_an_interrupt(db, live, services):
    services.homologs["MKV"] = [("P00001", 9, 2, 50, 1)]
    waiting = [True]
    services.on(
        "CMD=Get",
        lambda asked: "QBlastInfoBegin Status=WAITING" if waiting else services.usual(asked),
        always=True,
    )

    def interrupt(event):
        if isinstance(event, credo.Step) and event.label.startswith("Asking"):
            while not services.asked("CMD=Get"):
                time.sleep(0.01)
            raise KeyboardInterrupt

    with credo.connect(db.workspace.path, progress=interrupt) as other:
        asking = Live(other.graph(), max_requests=9, sources=["ncbi-blast"])
        with pytest.raises(KeyboardInterrupt):
            asking.ask([Resembling("MKV")])
    waiting.clear()
    again = live("ncbi-blast")
    assert again.ask([Resembling("MKV")])
    assert (len(services.asked("CMD=Put")), again.requests) == (1, 0)


def test_a_job_that_never_ends_is_left_for_later_and_resubmitted_if_it_expires(live, services):
    services.on("status/psiblast-R1-0", *["RUNNING"] * 720, "NOT_FOUND")
    asking = live("psi-blast")
    asking.ask([Resembling("MKV")])
    assert "psiblast-R1-0 is not done" in asking.failures["psi-blast"]
    asking = live("psi-blast")
    asking.ask([Resembling("MKV")])
    assert (asking.failures, len(services.asked("psiblast/run"))) == ({}, 2)


def test_one_failed_job_costs_only_its_own_sequence(live, services):
    services.on("status/psiblast-R1-0", "FAILURE")
    asking = live("psi-blast")
    asking.ask([Resembling("MKV"), Resembling("MKW")])
    assert asking.unanswered == {Resembling("MKV"): {"psi-blast"}}


def test_without_an_address_nothing_is_sent_where_one_is_needed(live, services, monkeypatch):
    monkeypatch.delenv("CREDO_EMAIL")
    asking = live()
    asking.ask([Resembling("MKV")])
    needy = ("interpro", "ncbi-blast", "psi-blast")
    assert asking.failures == dict.fromkeys(needy, "it needs your email; set CREDO_EMAIL")
    assert not services.asked("Blast.cgi|Tools/services")


def test_secrets_reach_their_providers_and_nothing_else(
    db, live, services, monkeypatch, caplog, notes
):
    monkeypatch.setenv("NCBI_API_KEY", KEY)
    caplog.set_level(logging.DEBUG)
    echo = {"uid": "1", "name": KEY, "description": EMAIL, "organism": {"taxid": 9606}}
    services.genes["1"] = echo
    services.on("psiblast/run", (400, {}, f"<error><description>Bad {EMAIL}</description></error>"))
    asking = live()
    asking.ask([About("NCBIGene:1", "Gene", frozenset()), Resembling("MKV"), domains(1)])
    assert asking.failures["psi-blast"] == "it answers 400: 'Bad ***'"
    assert {asked.url.split("/")[0] for asked in services.asked(KEY)} == {"eutils.ncbi.nlm.nih.gov"}
    assert services.asked("CMD=Put")[0].fields["email"] == EMAIL
    cached = Path(os.environ["CREDO_LIVE_CACHE"]).glob("*.reply")
    graph = db.cypher("MATCH (n) OPTIONAL MATCH (n)-[l]->() RETURN n, l")
    kept = [caplog.text, *notes, json.dumps(graph), *(asked.line for asked in services.requests)]
    kept += [gzip.decompress(path.read_bytes()).decode() for path in cached]
    assert not [text for text in kept if KEY in text or "someone" in text]


@pytest.mark.parametrize("variable", ["CREDO_LIVE_URL", "CREDO_LIVE_DAYS", "CREDO_LIVE_TIMEOUT"])
def test_a_wrong_setting_is_named(variable, live, monkeypatch):
    monkeypatch.setenv(variable, "soon")
    with pytest.raises(credo.CredoError, match=variable):
        live()
