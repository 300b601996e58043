"""Holds 50 clients on `credo serve`, and reports its errors, its latency and its memory.

    python benchmarks/service.py WORKSPACE PROTEINS.faa [SECONDS]

The workspace has a batch of that file, as `proteome.py` leaves it. Each client asks again as soon
as it is answered. Of 1,000 requests, 2 submit a protein, 2 give a verdict, 6 ask for an
explanation, 190 follow a job, and the others read a ranking.
"""

import random
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import psutil
import requests

import credo
from harness import workspace

CLIENTS = 50
MIX = {"ranking": 800, "job": 190, "explanation": 6, "verdict": 2, "submit": 2}


def main(folder, fasta, seconds=300):
    entries = [f">{entry}" for entry in ("\n" + Path(fasta).read_text()).split("\n>")[1:]]
    batch, timings, errors, jobs = Path(fasta).name, defaultdict(list), [], []
    with workspace(folder) as command, command.serving() as (service, address, header):
        with credo.connect(command.folder) as db:
            known = [(r.seed, r.answers[0].id) for r in db.rankings(batch=batch) if r.answers]

        def request(what, chance):
            seed, answer = chance.choice(known)
            about = {"seed": seed, "batch": batch}
            return {
                "ranking": ("GET", "/rankings", {"params": about}),
                "job": ("GET", f"/jobs/{jobs[-1] if jobs else batch}", {}),
                "explanation": ("GET", "/explanation", {"params": about | {"answer": answer}}),
                "verdict": (
                    "POST",
                    "/verdicts",
                    {"json": about | {"decision": "accept", "record": answer}},
                ),
                "submit": ("POST", "/jobs", {"json": {"fasta": chance.choice(entries)}}),
            }[what]

        def client(number):
            chance = random.Random(number)
            with requests.Session() as session:
                session.headers, session.trust_env = header, False
                while time.monotonic() < end:
                    (what,) = chance.choices(list(MIX), MIX.values())
                    method, path, options = request(what, chance)
                    started = time.perf_counter()
                    reply = session.request(method, address + path, timeout=120, **options)
                    timings[what].append(time.perf_counter() - started)
                    if not reply.ok:
                        errors.append(reply.text)
                    elif what == "submit":
                        jobs.append(reply.json()["id"])

        end, memory = time.monotonic() + float(seconds), []
        with ThreadPoolExecutor(CLIENTS) as pool:
            clients = pool.map(client, range(CLIENTS))
            for _ in range(10):
                time.sleep(float(seconds) / 10)
                memory.append(psutil.Process(service.pid).memory_info().rss >> 20)
            list(clients)
        with credo.connect(command.folder) as db:
            left = sum(job.state != "done" for job in db.jobs())
    print("request\tcount\tmedian_ms\tp99_ms")
    for what, times in {"all": np.concatenate([*timings.values()]), **timings}.items():
        print(
            what,
            len(times),
            *(f"{t:.0f}" for t in 1000 * np.quantile(times, [0.5, 0.99])),
            sep="\t",
        )
    print(f"Errors: {len(errors)} {errors[:3]}\nJobs: {len(jobs)}; batches still pending: {left}")
    print("Memory in MB, after each tenth of the time:", *memory)


if __name__ == "__main__":
    main(*sys.argv[1:])
