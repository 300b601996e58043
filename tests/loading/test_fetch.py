"""`credo fetch` against a loopback server that stands in for the providers."""

import gzip
import hashlib
import io
import random
import tarfile

import pytest

from credo import CredoError
from credo.fetching import Fetcher, download, references
from credo.model.progress import silent
from files.reading import SAMPLES
from loopback import serve
from scoring.test_hmms import model
from world import FUNCTION, KINASE, ONTOLOGY, mutant, protein

BIG = random.Random(0).randbytes(400_000)


def md5(data):
    return hashlib.md5(data).hexdigest()


class Provider:
    """Serves files by name, with ranges and tags, and breaks off when told to."""

    def __init__(self):
        self.files, self.breaks, self.sent, self.size = {}, 0, [], None

    def __call__(self, request):
        body = self.files.get(request.path.rpartition("/")[2])
        if body is None:
            return 404, {}, b""
        if not request.headers["User-Agent"].startswith("credo/"):
            return 403, {}, b""
        if request.command == "HEAD":
            return 200, {"Content-Length": self.size or len(body)}, b""
        status, headers = 200, {"ETag": f'"{md5(body)}"'}
        if request.headers["If-None-Match"] == headers["ETag"]:
            status, body = 304, b""
        elif request.headers["If-Range"] == headers["ETag"]:
            status, body = 206, body[int(request.headers["Range"][6:-1]) :]
        headers["Content-Length"] = len(body)
        if self.breaks and len(body) > 70_000:
            self.breaks -= 1
            body = body[:70_000]
        self.sent.append((status, len(body)))
        return status, headers, body


@pytest.fixture
def provider(monkeypatch):
    monkeypatch.setattr(download, "PAUSES", (0,))
    with serve(provider := Provider()) as address:
        monkeypatch.setenv("CREDO_DATA_URL", address)
        yield provider


def fetched(name, folder):
    return Fetcher([name], folder, silent).each_file(lambda path, _: path.read_bytes())


def test_a_broken_download_goes_on_and_is_not_taken_for_whole(provider, tmp_path):
    provider.files, provider.breaks = {"go-basic.obo": BIG}, 3
    with pytest.raises(CredoError, match="goes on from where this stopped"):
        fetched("go", tmp_path)
    assert not (tmp_path / "go-basic.obo").exists()
    assert fetched("go", tmp_path) == fetched("GO", tmp_path) == [BIG]
    assert [status for status, _ in provider.sent] == [200, 206, 206, 206, 304]


def test_a_new_release_is_not_joined_to_half_of_the_old(provider, tmp_path):
    provider.files, provider.breaks = {"go-basic.obo": BIG}, 2
    with pytest.raises(CredoError):
        fetched("go", tmp_path)
    provider.files["go-basic.obo"] = BIG[::-1]
    assert fetched("go", tmp_path) == [BIG[::-1]]


def test_a_published_checksum_must_hold(provider, tmp_path):
    sums = f"{md5(b'x')}  Pfam-A.hmm.dat.gz\n{md5(BIG)}  Pfam-A.hmm.gz\n".encode()
    provider.files = {"md5_checksums": sums, "Pfam-A.hmm.gz": BIG[:-1]}
    with pytest.raises(CredoError, match="published checksum"):
        fetched("pfam", tmp_path)
    provider.files["Pfam-A.hmm.gz"] = BIG
    assert fetched("Pfam-A", tmp_path) == [BIG]
    del provider.files["Pfam-A.hmm.gz"]
    assert fetched("pfam", tmp_path) == [BIG]


def test_what_is_unknown_or_gone_is_named(provider, tmp_path):
    with pytest.raises(CredoError, match="choose from swissprot"):
        fetched("swisprot", tmp_path)
    with pytest.raises(CredoError, match=r"go-basic\.obo: the server answers 404"):
        fetched("human", tmp_path)


def test_no_two_references_share_a_file_name():
    names = [url.rpartition("/")[2] for entry in references().values() for url in entry.files]
    assert len(names) == len(set(names))


def test_from_nothing_to_swissprot_is_two_calls(provider, db, write, tmp_path, monkeypatch):
    entry = gzip.compress(
        "ID   KIN_HUMAN               Reviewed;         150 AA.\nAC   P00001;\n"
        f"DE   RecName: Full=A kinase;\nDR   GO; {KINASE}; F:kinase activity; IDA:UniProtKB.\n"
        f"SQ   SEQUENCE   150 AA;  1 MW;  0 CRC64;\n     {protein(1)}\n//\n".encode()
    )
    metalink = "<version>2027_01</version>" + "".join(
        f'<file name="{name}">\n<size>1</size>\n<hash type="md5">{md5(data)}</hash></file>'
        for name, data in (("README", b""), ("uniprot_sprot.dat.gz", entry))
    )
    provider.files = {"RELEASE.metalink": metalink.encode(), "uniprot_sprot.dat.gz": entry[:-1]}
    provider.files["go-basic.obo"] = "\n".join(ONTOLOGY).encode()
    monkeypatch.setenv("CREDO_CACHE", str(tmp_path))
    with pytest.raises(CredoError, match="published checksum"):
        db.fetch("swissprot")
    provider.files["uniprot_sprot.dat.gz"] = entry
    assert [report.outcome for report in db.fetch("swissprot")] == ["unchanged", "loaded"]
    origins = db.cypher(
        "MATCH (p:Protein)-[l]->(:GoTerm) RETURN p.source, p.release, l.source, l.release"
    )
    assert [list(row.values()) for row in origins] == [
        ["Swiss-Prot", "2027_01", "UniProtKB", "2027_01"]
    ]
    (ranking,) = db.annotate(write("q.faa", ">q", mutant(protein(1))))
    assert [answer.id for answer in ranking.best(FUNCTION)] == [KINASE]


@pytest.fixture
def swissprot(provider, tmp_path, monkeypatch):
    """Serves one human enzyme, with all of Swiss-Prot's companions."""
    entry = (SAMPLES / "uniprot-text.dat").read_text().replace("26 AA", "150 AA")
    entry = entry.replace("MEEPQSDPSV EPPLSQETFS DLWKLL", protein(1))
    entry = entry.replace("EC=3.1.11.2 {", "EC=5.99.1.3 {").replace("ENOG502QVY3", "KOG0002")
    texts = {
        "RELEASE.metalink": "",
        "checksums.md5": "",
        "go-basic.obo": "\n".join(ONTOLOGY),
        "enzyme.dat": (SAMPLES / "enzyme.dat").read_text() + "ID   5.6.2.2\nDE   gyrase.\n//\n",
        "enzclass.txt": (SAMPLES / "enzyme-classes.txt").read_text(),
        "ec2go": f"EC:5.6.2.2 > GO:kinase activity ; {KINASE}",
        "cog-24.def.tab": (SAMPLES / "cog-definitions.tab").read_text(),
        "cog-24.fun.tab": "J\t1\tFCCCFC\tTranslation",
        "kog": (SAMPLES / "kog.txt").read_text(),
        "go-computed-taxon-constraints.obo": (
            f"[Term]\nid: {KINASE}\nproperty_value: RO:0002161 NCBITaxon:33208"
        ),
        "go-taxon-groupings.obo": "[Term]\nid: NCBITaxon_Union:0000004\nunion_of: NCBITaxon:2",
        "ncbitaxon_import.obo": "\n".join(
            f"[Term]\nid: NCBITaxon:{id}\nname: {name}\nis_a: NCBITaxon:{parent}"
            for id, name, parent in (
                (1, "root", 1),
                (2759, "Eukaryota", 1),
                (33208, "Metazoa", 2759),
            )
        ),
    }
    provider.files = {name: text.encode() for name, text in texts.items()}
    provider.files["uniprot_sprot.dat.gz"] = gzip.compress(entry.encode())
    monkeypatch.setenv("CREDO_CACHE", str(tmp_path))
    return provider


def table_row(db, path):
    db.export("table", path)
    return dict(zip(*(line.split("\t") for line in path.read_text().splitlines()), strict=True))


def test_one_fetch_fills_and_names_the_table_and_knows_the_taxon(swissprot, db, write, tmp_path):
    db.fetch("swissprot")
    query = write("q.faa", ">q", mutant(protein(1)))
    (ranking,) = db.annotate(query)
    assert KINASE in {answer.id for answer in ranking.best(FUNCTION)}
    unnamed = {answer.kind for answer in ranking.answers if answer.name == answer.id}
    assert unnamed == {"structure"}
    row = table_row(db, tmp_path / "t.tsv")
    assert [row[c] for c in ("ec", "ec_name", "cog", "cog_name", "cog_category_name")] == [
        *("EC:5.6.2.2", "gyrase", "KOG0002", "60s ribosomal protein L39", "Translation")
    ]
    (ranking,) = db.annotate(query, taxon="Homo sapiens")
    assert KINASE not in {answer.id for answer in ranking.best(FUNCTION)}


def test_the_rest_loads_without_a_companion(swissprot, db, notes):
    del swissprot.files["enzyme.dat"]
    for offline in (False, True):
        notes.clear()
        assert db.fetch("swissprot", offline=offline)[-1].dataset == "uniprot_sprot.dat.gz"
        (missing,) = (note for note in notes if note.startswith("Missing"))
        assert "names of EC numbers" in missing and "`credo fetch enzyme`" in missing
    with pytest.raises(CredoError, match=r"enzyme\.dat: the server answers 404"):
        db.fetch("enzyme")


def test_the_rest_loads_if_a_companion_is_an_error_page(swissprot, db, notes):
    swissprot.files["kog"] = b"<html>Try again later</html>"
    assert db.fetch("swissprot")[-1].dataset == "uniprot_sprot.dat.gz"
    assert notes[-1].startswith("Missing") and "this is a web page" in notes[-1]


def test_a_fetch_that_would_fill_the_disk_is_refused_at_once(swissprot, db, notes):
    swissprot.size = 10**15
    with pytest.raises(CredoError, match=r"GB are needed; make room, or set CREDO_CACHE"):
        db.fetch("swissprot")
    assert notes[-1].startswith("This needs about") and not swissprot.sent


def test_kofams_models_are_scanned_at_the_cut_offs_of_its_list(
    provider, db, write, tmp_path, monkeypatch
):
    cutoffs = {"K00001": (50, "full"), "K00002": (900, "full"), "K00003": (900, "domain")}
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as tar:
        for name in (*cutoffs, "K00004"):
            model(name, None, protein(1)).write(text := io.BytesIO())
            member = tarfile.TarInfo(f"profiles/{name}.hmm")
            member.size = text.tell()
            tar.addfile(member, io.BytesIO(text.getvalue()))
    rows = (f"{name}\t{bits}\t{type}\tan enzyme\n" for name, (bits, type) in cutoffs.items())
    listed = "knum\tthreshold\tscore_type\tdefinition\n" + "".join(rows)
    provider.files = {
        "profiles.tar.gz": packed.getvalue(),
        "ko_list.gz": gzip.compress(listed.encode()),
    }
    monkeypatch.setenv("CREDO_CACHE", str(tmp_path))
    db.fetch("kofam")
    (ranking,) = db.annotate(write("q.faa", ">q", mutant(protein(1))))
    found = {answer.id: round(answer.score, 1) for answer in ranking.best("kegg_ortholog")}
    assert found == {"KO:K00001": 1.0, "KO:K00004": 0.5}
    assert [report.outcome for report in db.fetch("kofam")] == ["unchanged"] * 2
