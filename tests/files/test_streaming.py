"""XML and JSON are read in bounded memory, and XML refers to nothing outside itself."""

import subprocess
import sys

import pytest

from files.reading import SAMPLES, Reading, edited, refusal, sample

MEASURE = """
import collections, sys
from credo.model import TextFile
from credo.plugins import find_reader
for path in sys.argv[1:]:
    file = TextFile(path)
    collections.deque(find_reader(file)[1].read(file), 0)
    print(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0])
"""


def test_entities_are_refused(tmp_path):
    (tmp_path / "other.txt").write_text("P99999")
    doctype = f'<!DOCTYPE uniprot [<!ENTITY x SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    changes = ("<uniprot ", f"{doctype}\n<uniprot "), ("Q15086", "&x;")
    error = refusal(edited("uniprot-xml.xml", tmp_path, *changes))
    assert ("entities" in error.problem, error.line) == (True, 2)


def test_a_dtd_is_not_opened(tmp_path):
    (tmp_path / "broken.dtd").write_text("<!this would stop the parser")
    change = "NCBI_BlastOutput.dtd", (tmp_path / "broken.dtd").as_uri()
    assert Reading(edited("blast-xml.xml", tmp_path, change)).links == sample("blast-xml.xml").links


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
@pytest.mark.parametrize(
    ("name", "opening", "closing", "between"),
    [
        ("uniprot-xml.xml", "<entry ", "</uniprot>", ""),
        ("blast-xml.xml", "<Iteration>", "</BlastOutput_iterations>", ""),
        ("blast-xml.2.xml", "<BlastOutput2>", "</BlastXML2>", ""),
        ("uniprot-json.json", '{  "entryType', "]}", ","),
    ],
)
def test_a_file_of_one_long_line_takes_little_memory(name, opening, closing, between, tmp_path):
    text = (SAMPLES / name).read_text("utf-8").replace("\n", "")
    start, end = text.index(opening), text.rindex(closing)
    items = between.join([text[start:end]] * (11_000_000 // (end - start)))
    (tmp_path / name).write_text(text[:start] + items + text[end:], "utf-8")
    command = [sys.executable, "-c", MEASURE, SAMPLES / name, tmp_path / name]
    small, large = map(int, subprocess.check_output(command).split())
    assert large - small < 12_000
