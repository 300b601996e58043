"""How `expand` grows with a family's size, and `diff` with the number of verdicts.

    python benchmarks/growth.py [family] [verdicts]

family    A family of 20,000 and of 200,000 members is expanded, whole and under the default budget.
verdicts  `diff` runs on the demo's genome of 150 proteins, with 300 and with 3,000 verdicts.
"""

import json
import random
import sys

import credo
from harness import workspace


def family(command):
    folder = command.folder
    (folder / "d.faa").write_text(">d\n" + "MKVLAAGIW" * 20 + "\n")
    (folder / "hits.tsv").write_text("protein\tdomain\nd\tPF00870\n")
    # The first round only warms the server.
    for size in (2_000, 20_000, 200_000):
        rows = (f"H{n}\t{'' if n % 100 else 'GO:0003677'}\tPF00870\n" for n in range(size))
        (folder / "family.tsv").write_text("protein\tterm\tdomain\n" + "".join(rows))
        command.run("load", "family.tsv")
        for budget in ((), ("--max-links", 1_000_000)):
            command.run("annotate", "d.faa", "--hits", "hits.tsv")
            seconds, memory = command.run("expand", "d", "Pfam:PF00870", *budget, "-o", "out.tsv")
            how = "whole" if budget else "default budget"
            print(f"{size:,} members, {how}: {seconds:.1f} s, {memory:.0f} MB", flush=True)


def verdicts(command):
    command.run("annotate", "genome.faa")
    with credo.connect(command.folder) as db:
        answers = [(r.seed, a.id) for r in db.rankings(batch="genome.faa") for a in r.answers]
    random.Random(0).shuffle(answers)
    for count in (0, 300, 3_000):
        said = [{"decision": "accept", "seed": s, "record": id} for s, id in answers[:count]]
        (command.folder / "verdicts.json").write_text(json.dumps(said))
        command.run("verdict", "import", "verdicts.json")
        print(f"{count:,} verdicts: {command.run('diff', '-o', 'out.tsv')[0]:.1f} s", flush=True)


def main(*parts):
    if not parts or "family" in parts:
        with workspace() as command:
            family(command)
    if not parts or "verdicts" in parts:
        with workspace(start=False) as command:
            command.run("demo", command.folder)
            verdicts(command)


if __name__ == "__main__":
    main(*sys.argv[1:])
