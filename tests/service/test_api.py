import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import credo
from credo.search.builtin.searcher import OpenIndexes
from genome.genome import annotate
from world import DNA, HEADER, KINASE, A, B, mutant, protein, scores

FASTA = f">mine\n{mutant(protein(B, 100))}\n>orphan\n{protein(77)}\n"


def test_a_job_goes_from_sequences_to_rankings_an_explanation_and_a_verdict(serving, db, write):
    with serving() as client:
        reply = client.post("/jobs", json={"fasta": FASTA, "name": "lab/1"})
        assert (reply.status_code, reply.json()["seeds"]) == (202, 2)
        query = client.post("/jobs", json={"query": B}).json()["id"]
        assert client.finished("lab/1")["state"] == client.finished(query)["state"] == "done"
        mine, orphan = client.get("/rankings", params={"batch": "lab/1", "all": True}).json()
        expected, _ = db.annotate(write("same.faa", FASTA))
        assert mine["answers"] == [answer._asdict() for answer in expected.answers]
        assert orphan["note"] == "no hits"
        (related,) = client.get("/rankings", params={"batch": query}).json()
        assert DNA in {answer["id"] for answer in related["answers"]}

        asked = {"seed": "mine", "batch": "lab/1"}
        why = client.get("/explanation", params=asked | {"answer": "DNA binding"}).json()
        assert why["score"] == scores(expected)[DNA] and why["paths"][0]["id"] == f"UniProtKB:{B}"
        verdict = client.post("/verdicts", json=asked | {"decision": "reject", "record": DNA})
        assert (verdict.status_code, verdict.json()["who"]) == (201, "Ann")
        client.finished("lab/1")
        assert DNA not in scores(db.rank("mine", batch="lab/1"))
        assert client.delete(f"/verdicts/{verdict.json()['id']}").status_code == 204
        assert client.delete("/jobs/lab/1").status_code == 204
        assert client.get("/jobs/lab/1").status_code == 404


def test_what_is_not_allowed_gets_its_status_and_a_line(serving, db, cli):
    reader = {"Authorization": f"Bearer {cli('token', 'create', 'Bob').stdout.strip()}"}
    with serving("--max-waiting", 1) as client:
        nobody = {"Authorization": None}
        for path in ("/health", "/openapi.json", "/docs"):
            assert client.get(path, headers=nobody).status_code == 200
        assert not re.search(r'(src|href)="(https?:)?//', client.get("/docs").text)
        for path, methods in client.get("/openapi.json").json()["paths"].items():
            for method in methods if path != "/health" else ():
                assert client.request(method, path, headers=nobody).status_code == 401
                status = client.request(method, path, headers=reader).status_code
                assert (status == 403) == (method != "get")
        assert "Bob\tread" in cli("token", "list").stdout
        cli("token", "revoke", "Bob")
        assert client.get("/jobs", headers=reader).status_code == 401

        assert client.post("/jobs", json={"query": A, "name": "x"}).status_code == 202
        client.finished("x")
        for status, detail, body in (
            (400, "fasta, line 3: ", {"json": {"fasta": ">a\nMKV\n>a\nMKL"}}),
            (400, "did you mean Gene", {"json": {"query": "Gen:symbol=x"}}),
            (409, "named 'x'", {"json": {"query": A, "name": "x"}}),
            (400, "split the file", {"json": {"fasta": FASTA}}),
            (422, "either `fasta` or", {"json": {"fasta": FASTA, "query": A}}),
            (
                422,
                "not valid JSON",
                {"data": "{a", "headers": {"Content-Type": "application/json"}},
            ),
            (422, "fasta: Field required", {"json": {}}),
            (422, "name: String should", {"json": {"fasta": FASTA, "name": ""}}),
            (422, "Content-Type", {"data": {"fasta": FASTA}}),
            (422, "no parameter 'nme'", {"json": {"query": A}, "params": {"nme": "y"}}),
            (413, "16 MB", {"data": (b" " * 2**20 for _ in range(17))}),
        ):
            reply = client.post("/jobs", **body)
            assert (reply.status_code, detail in reply.json()["detail"]) == (status, True)
        db.cypher("CREATE (:Seed {key: 'stuck', queued: true})")
        full = client.post("/jobs", json={"query": A})
        assert (full.status_code, full.headers["Retry-After"]) == (429, "10")
    assert [job.id for job in db.jobs()] == ["x"]
    assert "credo_" not in str(db.cypher("MATCH (t:Token) RETURN t"))


def test_without_tokens_only_this_machine_is_served(serving, cli):
    assert "must ask for tokens" in cli.refusal("serve", "--no-tokens", "--host", "0.0.0.0")
    with serving("--no-tokens") as client:
        for headers, status in (
            ({"Authorization": None}, 200),
            ({"Host": "example.invalid"}, 403),
            ({"Origin": "http://example.invalid"}, 403),
        ):
            assert client.get("/jobs", headers=headers).status_code == status


def test_a_kill_loses_no_job_and_sigterm_ends_it_cleanly(serving, db, write):
    annotate(db, write)
    with serving() as client:
        job = client.post("/jobs", json={"fasta": FASTA}).json()["id"]
    db.cypher("CREATE (:Seed {name: 'typed', sequence: $s})", s=mutant(protein(A, 100)))
    with serving() as client:
        assert client.finished(job)["ranked"] == 2
        assert client.finished("cypher")["state"] == "done"
        db.load(write("terms.tsv", HEADER, (B, KINASE)))
        client.finished("genome.faa")
        assert client.get("/rankings", params={"batch": "genome"}).status_code == 404
        assert DNA not in scores(db.rank("G_1"))
        client.process.send_signal(signal.SIGTERM)
        assert "Traceback" not in client.process.communicate()[1]
        assert client.process.returncode == 0


def test_two_workers_never_score_one_seed_twice(serving, db, project, write):
    for number in range(4):
        db.submit(write("q.faa", FASTA), name=f"job {number}")

    def work(_):
        with credo.connect(project) as own:
            return own.score_pending()

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(work, range(8))) == 8
    assert {job.state for job in db.jobs()} == {"done"}


def test_a_job_that_fails_says_why_and_holds_up_no_other(serving, db, write, monkeypatch):
    db.submit(write("q.faa", FASTA), name="search")
    db.submit_query(B, name="query")

    def broken(*_, **__):
        raise credo.CredoError("out of memory")

    monkeypatch.setattr(OpenIndexes, "search", broken)
    assert (db.score_pending(), db.score_pending()) == (3, 0)
    query, search = db.jobs()
    assert (query.state, search.state) == ("done", "failed") and "out of memory" in search.failure


def test_schemathesis_finds_no_fault(serving, db, write, tmp_path):
    annotate(db, write)
    checks = "not_a_server_error,status_code_conformance,response_schema_conformance,ignored_auth"
    with serving() as client:
        done = subprocess.run(
            [
                *(Path(sys.executable).with_name("schemathesis"), "run"),
                *(f"{client.address}/openapi.json", "--checks", checks, "--seed", "0"),
                *("--header", f"Authorization: {client.headers['Authorization']}"),
                *(
                    "--max-examples",
                    "10",
                    "--request-timeout",
                    "60",
                    "--phases",
                    "examples,fuzzing",
                ),
            ],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            check=False,
        )
    assert done.returncode == 0, done.stdout


def test_the_longest_names_fit_in_an_address(serving):
    with serving() as client:
        longest = "\U0001f9ec" * 32_000
        reply = client.get("/explanation", params=dict.fromkeys(("seed", "answer"), longest))
        assert reply.status_code in (400, 404) and len(reply.json()["detail"]) < 300


def test_the_manuals_requests_work(serving, program):
    manual = (Path(__file__).parents[2] / "docs/service.md").read_text()
    script = manual.partition("```sh service\n")[2].partition("```")[0]
    program("curl")
    with serving() as client:
        token = client.headers["Authorization"].removeprefix("Bearer ")
        printed = subprocess.check_output(
            ["bash", "-ec", script.replace("Gene:symbol=TP53", B)],
            env=os.environ | {"API": client.address, "TOKEN": token, "no_proxy": "*"},
            text=True,
            timeout=120,
        )
    assert '"state":"done"' in printed and DNA in printed
