"""Fuzzes the parsers with atheris. Anything but a clean refusal is a fault.

    pip install '.[fuzz]'
    python scripts/fuzz.py FOLDER -max_total_time=300

FOLDER keeps the corpus, which begins as the tests' samples. The first byte chooses the parser.
"""

import sys
from collections import defaultdict
from contextlib import suppress
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris

with atheris.instrument_imports(include=["credo", "credo_adapters"]):
    from credo.curation.verdict_form import read_export
    from credo.export.decoration import Annotated, decorate
    from credo.genome.reading import Genome
    from credo.loading.intake import Intake
    from credo.loading.report import LoadReport
    from credo.model import CredoError, Origin, TextFile, standard_schema
    from credo.model.annotation import Annotation, Called
    from credo.model.nomenclature import gene_symbol, product
    from credo.model.progress import silent
    from credo.model.query_syntax import clean, parse
    from credo.plugins import adapters, find_reader
    from credo.store.replies import Reply
    from credo.trust import Profile

    READERS = [name for name in adapters("credo.readers") if name not in ("mapping", "hmm")]

ROOT = Path(__file__).parents[1]
PROFILE = Profile.read("default")


def load(file, format=None):
    """Read a file as a load does, as far as the database."""
    _, reader = find_reader(file, format)
    report = LoadReport("fuzz", "fuzz", "loaded")
    Intake(Reply("fuzz", 0, ""), PROFILE, report, "key", Origin("fuzz")).take(reader.read(file))


def gff3(file):
    digest = Annotation("DEMO_00001", "", Called("kinase"), None, defaultdict(list), [])
    decorate(file, {digest.seed: Annotated(digest, 100)}, "Credo", StringIO(), silent)


def words(file):
    text = "".join(file)
    product(text), gene_symbol(text), parse(clean(text), standard_schema())


PARSERS = {
    **{name: lambda file, name=name: load(file, name) for name in READERS},
    "any": load,
    "gff3": gff3,
    "genome": lambda file: list(Genome(file).read(silent, threads=1)),
    "words": words,
    "verdicts": read_export,
    "profile": lambda file: Profile.read(file.path).check(standard_schema()),
}


def first_inputs():
    for sample in (ROOT / "tests/files/samples").iterdir():
        yield sample.name.partition(".")[0], sample.read_bytes()
        yield "any", sample.read_bytes()
    yield "gff3", b"##gff-version 3\nc\t.\tCDS\t1\t303\t.\t+\t0\tID=DEMO_00001\n##FASTA\n"
    yield "genome", b"c\t.\tCDS\t1\t9\t.\t+\t0\tID=a;Parent=b\n##FASTA\n>c\nATGAAATAA\n"
    yield "words", b"Gene:symbol='BRCA1',taxon=9606"
    yield "words", b"Putative DNA gyrase, B chain (EC 5.6.2.2)"
    yield "verdicts", b'[{"decision": "accept", "seed": "a", "record": "b", "when": "2020-01-01"}]'
    yield "profile", (ROOT / "tests/plain.toml").read_bytes()


def main():
    corpus, parsers = Path(sys.argv[1]), list(PARSERS.values())
    corpus.mkdir(exist_ok=True)
    for number, (name, content) in enumerate(first_inputs()):
        (corpus / f"first-{number}").write_bytes(bytes([list(PARSERS).index(name)]) + content)
    with TemporaryDirectory(prefix="credo-") as folder:

        def attempt(data):
            (path := Path(folder, "input")).write_bytes(data[1:])
            with suppress(CredoError):
                parsers[(data or b"\0")[0] % len(parsers)](TextFile(path))

        atheris.Setup(sys.argv, attempt)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
