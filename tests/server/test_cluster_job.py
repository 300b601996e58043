"""The manual's SLURM script, with no scheduler, no network, and a user who is not root."""

import gzip
import hashlib
import io
import os
import shutil
import stat
import subprocess
import sys
import tarfile
import time
from collections import namedtuple
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import pytest
from numba.core.caching import UserProvidedCacheLocator

import credo
from credo.cores import available_threads
from credo.server.jars import VERSION, cache_folder
from files.reading import SAMPLES
from loopback import serve
from world import ONTOLOGY

SCRIPT = Path(__file__).parents[2] / "docs/credo.slurm"
NOBODY = 65534


def archive(**members):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as tar:
        for name, text in members.items():
            member = tarfile.TarInfo(f"{name}.dmp")
            member.size = len(text)
            tar.addfile(member, io.BytesIO(text.encode()))
    return packed.getvalue()


def provided():
    entries = gzip.compress((SAMPLES / "uniprot-text.dat").read_bytes())
    taxdump = archive(
        nodes=(SAMPLES / "taxdump.dmp").read_text(),
        names="2\t|\tBacteria\t|\t\t|\tscientific name\t|\n",
        merged="3\t|\t2\t|\n",
    )
    constraint = b"[Term]\nid: GO:0003677\nrelationship: RO:0002162 NCBITaxon:2759\n"
    return {
        "go-basic.obo": "\n".join(ONTOLOGY).encode(),
        "uniprot_sprot.dat.gz": entries,
        "RELEASE.metalink": b"<version>2027_01</version>",
        "taxdump.tar.gz": taxdump,
        "taxdump.tar.gz.md5": f"{hashlib.md5(taxdump).hexdigest()}  taxdump.tar.gz".encode(),
        "go-computed-taxon-constraints.obo": constraint,
        "go-taxon-groupings.obo": b"[Term]\nid: NCBITaxon_Union:0000004\nunion_of: NCBITaxon:2\n",
    }


@pytest.fixture
def shared_disk(project, command_in):
    """A folder with a cache that `fetch --download-only` has filled."""
    with TemporaryDirectory(prefix="credo-") as name:
        folder, files = Path(name), provided()
        jars = f"neo4j-{VERSION}"
        shutil.copytree(cache_folder() / jars, folder / "cache" / jars)

        def answer(request):
            """A plain no to an optional file, as a dropped connection would be tried again."""
            body = files.get(request.path.rpartition("/")[2])
            return (200, {}, body) if body else (404, {}, b"")

        with serve(answer) as mirror:
            run = command_in(folder, CREDO_CACHE=str(folder / "cache"), CREDO_DATA_URL=mirror)
            run("fetch", "--download-only", "swissprot", "taxonomy")
        assert not (folder / ".credo").exists()
        assert "--download-only cog" in run.refusal("fetch", "--offline", "cog")
        yield folder


def as_someone_else(program):
    """Root gives up its user and its rights, but for that of reading if Python is in its home."""
    if os.getuid():
        return []
    rights = [f"--{set}-caps=-all,+dac_read_search" for set in ("inh", "ambient")]
    nobody = [program("setpriv"), f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]
    for start in (nobody, nobody + rights):
        probe = [*start, "bash", "-c", 'cat "$0" && "$1" -c "import credo"', SCRIPT, sys.executable]
        if not subprocess.run(probe, capture_output=True, check=False).returncode:
            return start
    return pytest.skip("no other user can run this Python")


def lend_compiled_code(folder):
    """Another user would compile for minutes. The simulation's tests of installation cover that."""
    folder.mkdir()
    for file in Path(credo.__file__).parent.rglob("*.nb[ic]"):
        own = folder / UserProvidedCacheLocator.get_suitable_cache_subpath(str(file.parent))
        own.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, own)
    for path in (folder, *folder.rglob("*")):
        path.chmod(0o777)
    return str(folder)


def test_a_job_loads_from_the_cache_and_the_next_restores_its_dump(shared_disk, program):
    (home := shared_disk / "home").mkdir()
    shared_disk.chmod(0o755)
    home.chmod(0o777)
    sequence = (SAMPLES / "uniprot-text.dat").read_text().split("\nSQ ")[1].partition("\n")[2]
    (home / "genome.faa").write_text(f">mine\n{sequence.partition('//')[0]}")
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
        **dict.fromkeys(("HOME", "SLURM_TMPDIR"), str(home)),
        **dict.fromkeys(("CREDO_DATA_URL", "CREDO_MAVEN_URL"), "http://127.0.0.1:1"),
        "CREDO_CACHE": str(shared_disk / "cache"),
        "NUMBA_CACHE_DIR": lend_compiled_code(shared_disk / "compiled"),
        "REFERENCES": "swissprot taxonomy",
    }
    for results in ("first", "second"):
        arguments = SCRIPT, "graph.dump", "genome.faa", results, "--taxon", "Bacteria"
        done = subprocess.run(
            [*as_someone_else(program), "bash", *arguments],
            cwd=home,
            env=environment,
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == 0, done.stderr
    table = home / "second/proteins.tsv"
    assert table.read_text() == (home / "first/proteins.tsv").read_text()
    assert "hypothetical" not in table.read_text() and table.stat()[stat.ST_UID] != 0
    assert "release 2027_01" in (home / "second/report.html").read_text()
    assert not list(home.glob("credo.*"))


def test_the_server_stops_with_a_job_that_is_killed(tmp_path, command_in):
    run, server = command_in(tmp_path), credo.connect(tmp_path).server
    with subprocess.Popen(["sleep", "600"]) as job:
        try:
            run("db", "start", "--stop-with", job.pid, SLURM_CPUS_PER_TASK="1")
            assert "-XX:ActiveProcessorCount=1" in server.process().cmdline()
        finally:
            job.kill()
    try:
        deadline = time.monotonic() + 60
        while server.status():
            assert time.monotonic() < deadline
            time.sleep(0.2)
    finally:
        server.stop()


def test_threads_follow_the_jobs_allowance(monkeypatch):
    monkeypatch.setenv("SLURM_CPUS_PER_TASK", "4096")
    assert available_threads() <= os.cpu_count()
    monkeypatch.setenv("NSLOTS", "1")
    assert available_threads() == 1


def test_a_network_file_system_is_refused(tmp_path, monkeypatch):
    mount = namedtuple("mount", "mountpoint fstype")
    mounts = [mount("/", "ext4"), mount(str(tmp_path), "autofs"), mount(str(tmp_path), "nfs4")]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: mounts)
    with pytest.raises(credo.ServerError, match=r"network file system .* set CREDO_HOME"):
        credo.connect(tmp_path).server.start()
    assert not list(tmp_path.iterdir())
