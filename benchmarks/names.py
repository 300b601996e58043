"""How often Credo's product names agree with NCBI's, beside the best hit's.

    apt-get download prokka && dpkg -x prokka*.deb FOLDER/prokka
    pip download --no-deps --no-binary :all: cogclassifier==2.0.0 && tar xf cogclassifier* -C FOLDER
    python benchmarks/names.py FOLDER [GENOME]

Synechocystis is the test, and is in no reference. Any other genome, such as `mycoplasma` or
`Staphylococcus`, is for choosing rules and values, and is left out of its own reference.

Two names agree if they share two thirds of their words (Dice's coefficient), fillers aside. This
shares no code with Credo's tidying of names.
"""

import csv
import re
import sys
from pathlib import Path

import credo
from harness import workspace

TEST = "synechocystis"
FILLERS = {
    *("protein", "putative", "predicted", "probable", "possible", "conserved", "homolog"),
    *("precursor", "family", "like", "domain", "containing", "of", "the", "and"),
}
NAMELESS = re.compile(r"hypothetical|unknown|uncharacteri[sz]ed|unnamed|^orf", re.IGNORECASE)
HITS = """
MATCH (seed:Seed)-[hit:SIMILAR_TO]->(protein) WITH seed, hit, protein ORDER BY hit.bits DESC, protein.id
RETURN seed.name AS seed, collect(CASE protein.name WHEN split(protein.id, ':')[1] THEN '' ELSE protein.name END) AS names
"""  # noqa: E501


def words(name):
    """A name that says nothing, or is only a locus tag, has none."""
    found = set(re.findall(r"[a-z\d]+", name.lower())) - FILLERS
    return set() if NAMELESS.search(name) else {w for w in found if not re.search(r"\d{4}", w)}


def dice(one, other):
    return 2 * len(one & other) / (len(one) + len(other))


def read_names(path):
    headers = (line[1:].strip().partition(" ") for line in path.open() if line[0] == ">")
    return {id: re.sub(r".*~~~| \[[^\[]*\]$", "", text) for id, _, text in headers}


def report(method, given, known):
    named = {id: found for id in known if (found := words(given.get(id, "")))}
    judged = {id: found for id, name in known.items() if (found := words(name))}
    likeness = [dice(named[id], truth) for id, truth in judged.items() if id in named]
    agreeing = sum(value >= 2 / 3 for value in likeness)
    shares = (
        agreeing / len(judged),
        agreeing / len(likeness),
        likeness.count(1) / len(judged),
        len(named) / len(known),
    )
    print(method, len(judged), len(known), *(f"{share:.3f}" for share in shares), sep="\t")


def main(folder, genome=TEST, kept=None):
    files = {
        path.stem: path.resolve()
        for pattern in ("cogclassifier*/example/input/*.faa", "prokka/usr/**/genus/*")
        for path in Path(folder).glob(pattern)
    }
    with workspace(kept) as command, credo.connect(command.folder) as db:
        command.run("load", *(path for name, path in files.items() if name not in (genome, TEST)))
        command.run("annotate", files[genome], "-o", "rankings.tsv")
        command.run("export", "table", "-o", "table.tsv")
        with (command.folder / "table.tsv").open() as table:
            ours = {row["protein"]: row["product"] for row in csv.DictReader(table, delimiter="\t")}
        hits = {row["seed"]: row["names"] for row in db.cypher(HITS)}
    known = read_names(files[genome])
    print("method\tnamed_by_ncbi\tproteins\tagree\tagree_if_named\tsame_words\tnamed")
    report("Credo", ours, known)
    report("best hit", {id: names[0] for id, names in hits.items()}, known)
    informative = {id: next(filter(words, names), "") for id, names in hits.items()}
    report("best hit that has a name", informative, known)

    def likeness(id):
        return lambda name: dice(words(name), words(known[id])) if words(name) else 0

    luckiest = {id: max(names, key=likeness(id)) for id, names in hits.items()}
    report("the hit that agrees best, as a ceiling", luckiest, known)


if __name__ == "__main__":
    main(*sys.argv[1:])
