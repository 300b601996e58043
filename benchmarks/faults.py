"""Kills Credo or Neo4j at random moments, and checks that nothing is lost or taken for whole.

    python benchmarks/faults.py [KILLS] [--rng N] [--only OPERATION...]
    python benchmarks/faults.py [FILLS] --disk FOLDER  # an empty file system of 200 to 500 MB
    python benchmarks/faults.py --races ROUNDS         # no kills: all the commands at once

Each trial begins in one of two states, runs the command that leads to the other, and sends
SIGKILL within the time that the command takes. Then what any reader sees must be the old state or
the new, the new if the command had said so, and the new once the command has been run again.
"""

import argparse
import hashlib
import json
import random
import subprocess
import time
from collections import Counter, deque
from contextlib import suppress
from importlib.resources import files
from itertools import count
from pathlib import Path

import psutil

import credo
from credo.server.process import await_end
from harness import workspace

SAMPLES = Path(str(files("credo_cli") / "samples"))
SEEDS = 120
#: Neo4j takes long to start, so it is the victim of one kill in so many.
EVERY = 8
CLAIMS = """
MATCH (:Record)-[link]->(:Record) WHERE link.dataset IN $keys
RETURN type(link) AS type, link.source AS source, count(*) AS links,
  sum(toInteger(1e6 * link.qs * link.qr)) AS metrics
ORDER BY type, source
"""
LEFTOVERS = "MATCH (:Record)-[link]->() WHERE NOT link.dataset IN $keys RETURN link LIMIT 1"
HITS = "MATCH (seed:Seed {batch: 'genome'})-[l]->(:Record) RETURN sum(toInteger(1e6 * l.qr)) AS qr"


class Trials:
    """Each operation has two commands, and each command undoes the other."""

    def __init__(self, command, chance):
        self._command, self._chance = command, chance
        self._db = db = credo.connect(command.folder)
        entries = (SAMPLES / "genome.faa").read_text().split(">")[1:]
        for version, some in enumerate((entries[:SEEDS], entries[-SEEDS:])):
            (command.folder / f"genome{version}.faa").write_text(">" + ">".join(some))
        pairs = [(f"p{n % 700}", f"COG{n // 700:04}") for n in range(30_000)]
        for version, some in enumerate((pairs[:25_000], pairs[5_000:])):
            rows = "".join(f"{protein}\t{term}\n" for protein, term in [("protein", "term"), *some])
            (command.folder / f"terms{version}.tsv").write_text(rows + "p0\tCOG9999\n" * version)
        db.load(*(SAMPLES / name for name in ("go.obo.gz", "ecoli.faa.gz", "ecoli-terms.tsv.gz")))
        list(db.annotate(SAMPLES / "queries.faa"))
        judged = "glnA_Synechocystis", "GO:0004356"
        self.operations = {
            "annotate": [("annotate", f"genome{v}.faa", "--batch", "genome") for v in (0, 1)],
            "load": [("load", f"terms{v}.tsv", "--dataset", "terms") for v in (0, 1)],
            "trust apply": [("trust", "apply", name) for name in ("paper", "default")],
            "verdict": [("verdict", word, *judged) for word in ("accept", "reject")],
        }

    def run(self, name, faults, on_disk):
        """Count how trials come out. What earlier operations have left must stay as it is."""
        commands, states, seconds, outcomes = self.operations[name], {}, {}, Counter()
        for version in (1, 0, 1):
            seconds[version], _ = self._command.run(*commands[version])
            states[version] = self._state(name)
        assert states[0] != states[1]
        for number in count():
            # A command that had finished before it could be killed does not count.
            if outcomes.total() - outcomes["kill_credo", "finished"] == faults:
                break
            kill = self.kill_credo if (number + 1) % EVERY else self.kill_neo4j
            fault = self.fill_disk if on_disk else kill
            old, new = states[1 - number % 2], states[version := number % 2]
            failed = fault(commands[version], self._chance.uniform(0.2, 1) * seconds[version])
            seen = self._state(name)
            assert failed or seen == new, f"{name}: what was acknowledged is lost"
            for key, part in seen.items():
                assert part in (None, old.get(key), new.get(key)), f"{name}: {key} is neither"
            self._command.run(*commands[version])
            assert self._state(name) == new, f"{name}: a second run gives another result"
            assert not self._db.cypher(LEFTOVERS, keys=self._in_force()), f"{name}: links are left"
            found = (
                "as before"
                if seen == old
                else "as after"
                if seen == new
                else "marked as unfinished"
            )
            outcomes[fault.__name__, found if failed else "finished"] += 1
        self._command.run(*commands[1])
        return outcomes

    def race(self, rounds):
        """Start all the commands at about one time. It must be as if they had taken turns."""
        expected, outcomes = {}, Counter()
        for version in (0, 1):
            for commands in self.operations.values():
                self._command.run(*commands[version])
            expected[version] = self._everything()
        for version in (number % 2 for number in range(rounds)):
            commands = [each[version] for each in self.operations.values()]
            commands += commands[0], ("score", "--batch", "queries.faa")
            running = []
            for arguments in self._chance.sample(commands, len(commands)):
                running.append((arguments[0], self._start(arguments)))
                time.sleep(self._chance.uniform(0, 1.5))
            for name, process in running:
                _, said = process.communicate()
                assert "Traceback" not in said, said
                outcomes[name, said.splitlines()[-1] if process.returncode else "finished"] += 1
            assert self._everything() == expected[version], "the commands have disturbed each other"
        return outcomes

    def _everything(self):
        """A ranking that passes for current is not made again here, so it must be right."""
        deque(self._db.score(outdated=True), maxlen=0)
        return [self._state(name) for name in self.operations]

    def kill_credo(self, arguments, delay):
        with self._start(arguments) as process:
            time.sleep(delay)
            with suppress(psutil.NoSuchProcess):
                for member in (parent := psutil.Process(process.pid), *parent.children(True)):
                    member.kill()
        return process.returncode

    def kill_neo4j(self, arguments, delay):
        """Another command starts it again at once, so the first may wake up without its locks."""
        with self._start(arguments) as process:
            time.sleep(delay)
            self._db.close()
            (server := self._db.server.process()).kill()
            await_end(server)
            self._db.datasets()
            said = process.stderr.read()
            assert "Traceback" not in said, said
        return process.returncode

    def fill_disk(self, arguments, delay):
        ballast = self._command.folder / "ballast"
        with self._start(arguments) as process:
            time.sleep(delay / 2)
            with suppress(OSError), ballast.open("wb", buffering=0) as file:
                while True:
                    file.write(bytes(1 << 20))
            said = process.stderr.read()
            assert "Traceback" not in said, said
        if self._chance.random() < 0.5:
            # A user may well try again before making room.
            said = self._start(arguments).communicate()[1]
            assert "Traceback" not in said, said
        ballast.unlink(missing_ok=True)
        self._db.close()
        print("   ", *said.splitlines()[-1:] * bool(process.returncode))
        return process.returncode

    def _start(self, arguments):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
        return self._command.start(*arguments, **quiet)

    def _in_force(self):
        return [dataset["key"] for dataset in self._db.datasets()]

    def _state(self, name):
        """Give what a reader is told is whole, with None for what it is told is not."""
        db = self._db
        # Neo4j may still commit what the victim had sent, so a reader checks that it has not.
        keys = None
        while keys != (keys := self._in_force()):
            datasets = [(each["name"], each["sha256"]) for each in db.datasets()]
            state = {"data": _digest([datasets, db.profile().name, db.cypher(CLAIMS, keys=keys)])}
        if name == "trust apply":
            state["data"] += _digest(db.cypher(HITS))
        if name == "verdict":
            decision = db.verdicts()[-1].decision
            ranking = db.rank("glnA_Synechocystis")
            state["verdict"] = decision
            state["ranking"] = _digest([decision, ranking.answers]) if ranking.current else None
        if name == "annotate":
            is_whole = all(batch.whole for batch in db.batches())
            rankings = list(db.rankings(batch="genome")) if is_whole else []
            state["batch"] = _digest([ranking.seed for ranking in rankings]) if is_whole else None
            state |= {r.seed: _digest(r.answers) if r.current else None for r in rankings}
        return state


def _digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("kills", nargs="?", type=int, default=200)
    parser.add_argument("--rng", type=int, default=0)
    parser.add_argument("--only", nargs="+")
    parser.add_argument("--disk", type=Path)
    parser.add_argument("--races", type=int)
    asked = parser.parse_args()
    with workspace(asked.disk) as command:
        trials = Trials(command, random.Random(asked.rng))
        if asked.races:
            for (name, outcome), times in sorted(trials.race(asked.races).items()):
                print(name, outcome, times, sep="\t")
            return
        for name in asked.only or trials.operations:
            outcomes = trials.run(name, asked.kills // 4, bool(asked.disk))
            for (fault, outcome), times in sorted(outcomes.items()):
                print(name, fault, outcome, times, sep="\t", flush=True)


if __name__ == "__main__":
    main()
