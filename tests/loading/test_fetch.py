"""`credo fetch` against a loopback server that stands in for the providers."""

import gzip
import hashlib
import random

import pytest

from credo import CredoError
from credo.fetching import download, fetch, references
from credo.model.progress import silent
from loopback import serve
from world import FUNCTION, KINASE, ONTOLOGY, mutant, protein

BIG = random.Random(0).randbytes(400_000)


def md5(data):
    return hashlib.md5(data).hexdigest()


class Provider:
    """Serves files by name, with ranges and tags, and breaks off when told to."""

    def __init__(self):
        self.files, self.breaks, self.sent = {}, 0, []

    def __call__(self, request):
        body = self.files.get(request.path.rpartition("/")[2])
        if body is None:
            return 404, {}, b""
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
    return [path.read_bytes() for path, _ in fetch([name], folder, silent)]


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
    names = [url.rpartition("/")[2] for entry in references().values() for url in entry["files"]]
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
